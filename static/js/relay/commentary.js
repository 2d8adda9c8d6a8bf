// The commentary as the server last told it. Each change comes by socket with the next revision.
// The whole is fetched on each connection, and whenever a revision has been missed.

import { ask, fetchJson, timeout } from "../requests.js";

/** @import { LiveMatch } from "../live/live-match.js" */

/**
 * @typedef {{lead: number, winner: import("../board/board.js").Side | null}} View
 * @typedef {{moves: string, marks: string, remarks: {id: number, text: string}[], view: View | null}} Note
 * @typedef {{type: "commentary", revision: number, engine: boolean, commentator: number | null, notes: Note[]}} Change
 * @typedef {Change | {type: "commentary_missed", revision: number}} CommentaryFrame
 */

const RETRY_MS = 2000;

export class Commentary {
  /** @type {Map<string, Note>} By the moves that lead to each position. */
  notes = new Map();
  engine = false;
  /** @type {number | null} The number of the commentator's appointment. */
  commentator = null;
  #revision = -1;
  /** The newest revision that is known to exist. */
  #newest = -1;
  /** @type {Change[] | null} What has come while the whole is being fetched. */
  #meanwhile = null;
  /** @type {Map<string, string>} The viewer's own marks, by position, until the server has them. */
  #unsent = new Map();
  /** @type {(() => void)[]} */
  #followers = [];
  #path;
  #fetch;

  /**
   * @param {Pick<LiveMatch, "state" | "on" | "isOnline">} match
   * @param {typeof fetchJson} [fetch] Reads the whole.
   */
  constructor(match, fetch = fetchJson) {
    this.#fetch = fetch;
    this.#path = `/api/games/${match.state.id}`;
    match.on("commentary", (frame) => this.#hear(frame));
    // Not before the socket is open, or a change could fall between the reply and the first frame.
    match.on("connection", (isOnline) => isOnline && this.#load());
    if (match.isOnline) this.#load();
  }

  get isLoaded() {
    return this.#revision >= 0;
  }

  /** @param {() => void} follower Called after each change. */
  follow(follower) {
    this.#followers.push(follower);
    if (this.isLoaded) follower();
  }

  /**
   * Rejects as ask() does.
   * @param {string} route
   * @param {object} body
   */
  async change(route, body) {
    this.#hear(await ask(`${this.#path}/${route}`, body));
  }

  /** @param {string} moves */
  marksOn(moves) {
    return this.#unsent.get(moves) ?? this.notes.get(moves)?.marks ?? "";
  }

  /**
   * Shows the marks at once. One request goes at a time, so that an older one never arrives last.
   * @param {string} moves
   * @param {string} pits
   */
  async mark(moves, pits) {
    const isSending = this.#unsent.has(moves);
    this.#unsent.set(moves, pits);
    this.#tell();
    if (isSending) return;
    try {
      for (let sent; sent !== this.#unsent.get(moves); ) {
        sent = this.#unsent.get(moves);
        await this.change("marks", { moves, pits: sent });
      }
    } finally {
      this.#unsent.delete(moves);
      this.#tell();
    }
  }

  /** @param {CommentaryFrame} frame */
  #hear(frame) {
    this.#newest = Math.max(this.#newest, frame.revision);
    if (frame.type === "commentary") {
      if (this.#meanwhile) this.#meanwhile.push(frame);
      else if (this.isLoaded && frame.revision === this.#revision + 1) this.#apply(frame);
    }
    if (!this.#meanwhile && this.#revision < this.#newest) this.#load();
  }

  /** @param {Change} change */
  #apply({ revision, engine, commentator, notes }) {
    [this.#revision, this.engine, this.commentator] = [revision, engine, commentator];
    for (const note of notes) this.notes.set(note.moves, note);
    this.#tell();
  }

  #tell() {
    this.#followers.forEach((follower) => follower());
  }

  /** A later call overtakes this one, whose reply may be from before a cut. */
  async #load() {
    /** @type {Change[]} */
    const meanwhile = (this.#meanwhile = []);
    const whole = await this.#fetch(`${this.#path}/commentary`, undefined, timeout()).catch(() => null);
    if (this.#meanwhile !== meanwhile) return;
    if (!whole) {
      setTimeout(() => this.#meanwhile === meanwhile && this.#load(), RETRY_MS * (1 + Math.random()));
      return;
    }
    this.#meanwhile = null;
    this.notes.clear();
    this.#apply(whole);
    for (const frame of meanwhile.sort((one, other) => one.revision - other.revision)) {
      if (frame.revision === this.#revision + 1) this.#apply(frame);
    }
    if (this.#revision < this.#newest) this.#load();
  }
}
