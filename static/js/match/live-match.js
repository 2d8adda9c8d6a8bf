// The match as the server last told it, the viewer's seat, and the one move that is on its way.
// Each feature of the page listens to it with on().

import { MatchSocket } from "../socket.js";

/** @import { Frame, Line, Presence, Seat, State } from "../socket.js" */

/**
 * What can be listened for, and what the listener is given.
 * @typedef {object} News
 * @property {State} state The state before this one.
 * @property {Seat} seat
 * @property {string | null} pending A move has set out, or has been refused.
 * @property {Presence | null} presence
 * @property {Line} chat
 * @property {string} refusal
 * @property {boolean} connection
 */

export class LiveMatch {
  /** @type {{type: "move", pit: string, ply: number, version: number} | null} */
  pending = null;
  /** @type {Presence | null} Unknown while offline. */
  presence = null;
  /** When the state came. Not by performance.now(), which stands still while a phone sleeps. */
  toldAt = Date.now();
  #isCatchingUp = true;
  #news = new EventTarget();
  #socket;

  /**
   * @param {State} state
   * @param {Seat} seat
   */
  constructor(state, seat) {
    this.state = state;
    this.seat = seat;
    this.#socket = new MatchSocket(state.id, {
      onFrame: (frame) => this.#receive(frame),
      onConnection: (isOnline) => {
        this.#isCatchingUp = true;
        if (!isOnline) this.#tell("presence", (this.presence = null));
        this.#tell("connection", isOnline);
      },
    });
  }

  get isOurTurn() {
    return this.state.status === "playing" && (this.seat === "both" || this.seat === this.state.turn);
  }

  get mayMove() {
    return this.isOurTurn && !this.pending;
  }

  /** Null for a spectator, and at one device. */
  get opponent() {
    if (this.seat === "south") return "north";
    return this.seat === "north" ? "south" : null;
  }

  /**
   * @template {keyof News} Kind
   * @param {Kind} kind
   * @param {(news: News[Kind]) => void} listener
   */
  on(kind, listener) {
    this.#news.addEventListener(kind, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /**
   * Keeps the move until a state shows what became of it. It names its ply, so the server
   * plays it once however often it is sent.
   * @param {string} pit
   */
  move(pit) {
    this.pending = { type: "move", pit, ply: this.state.ply, version: this.state.version };
    if (this.#socket.isLive) this.#socket.send(this.pending);
    this.#tell("pending", pit);
  }

  /**
   * @param {{type: string, [field: string]: unknown}} action
   * @returns {boolean} False if there was no connection to send it on.
   */
  send(action) {
    return this.#socket.send(action);
  }

  /**
   * @template {keyof News} Kind
   * @param {Kind} kind
   * @param {News[Kind]} detail
   */
  #tell(kind, detail) {
    this.#news.dispatchEvent(new CustomEvent(kind, { detail }));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "state") this.#advance(frame);
    if (frame.type === "presence") this.#tell("presence", (this.presence = frame));
    if (frame.type === "chat") this.#tell("chat", frame);
    if (frame.type === "hello" && frame.seat !== this.seat) {
      this.#tell("seat", (this.seat = frame.seat));
    }
    // A stale move that a state has already answered is no news to anyone.
    if (frame.type === "error" && (this.pending || frame.code !== "stale")) {
      this.#tell("pending", (this.pending = null));
      this.#tell("refusal", frame.message);
    }
  }

  /** @param {State} state */
  #advance(state) {
    const previous = this.state;
    if (state.version >= previous.version) [this.state, this.toldAt] = [state, Date.now()];
    // Not by ply: after a takeback and another move, the same ply is another board.
    if (this.state.moves !== previous.moves || this.state.status !== "playing") this.pending = null;
    if (this.#isCatchingUp && this.pending) this.#socket.send(this.pending);
    this.#isCatchingUp = false;
    this.#tell("state", previous);
  }
}
