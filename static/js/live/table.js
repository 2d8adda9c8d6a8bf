// The board and what follows it. The server's news and the viewer's steps both end in render().

import { Board } from "../board/board.js";
import { byId } from "../by-id.js";
import { Intent } from "./intent.js";
import * as page from "./page.js";
import { followPreferences, preference } from "./preferences.js";
import { Timeline, sharedPlies } from "./timeline.js";

/** @import { Side } from "../board/board.js" */
/** @import { Line } from "../review/line.js" */
/** @import { LiveMatch } from "./live-match.js" */

export class Table {
  /** @type {Line | null} While other moves may be tried. */
  line = null;
  /** @type {{words: string, moves: string} | null} A move that the viewer missed, and the moves up to it. */
  recap = null;
  /** @type {((what: "sowing" | "capture") => void) | null} For sounds, in time with seeds. */
  onLand = null;
  /** @type {(() => void)[]} */
  #followers = [];
  /** @type {Side} */
  #bottom;
  /** The moves of the game when the board last showed it as it stands. */
  #seen = "";
  #match;

  /**
   * @param {LiveMatch} match
   * @param {number[]} gains The seeds that each move so far has captured.
   */
  constructor(match, gains) {
    this.#match = match;
    this.#bottom = ownSide(match);
    this.board = new Board(byId("board"), {
      bottom: this.#bottom,
      onPlay: (pit) => this.press(pit),
      onPressOther: (pit) => match.mayMove || this.press(pit),
      onLand: (what) => this.onLand?.(what),
      onScore: (side, seeds) => (byId(`score-${side}`).textContent = String(seeds)),
    });
    this.timeline = new Timeline(this.board, match.state, gains, () => {
      this.render();
      // A chart's cursor says for itself where it has gone.
      if (!document.activeElement?.matches("[role=slider]")) page.announce(this.standing);
    });

    match.on("state", (previous) => {
      this.timeline.follow(match.state, Boolean(this.line?.moves));
      this.line?.follow();
      this.render();
      // The list of moves must learn which of those that never came here made the capture.
      const hasMissedCapture = match.state.ply > previous.ply + 1 && `${match.state.stores}` !== `${previous.stores}`;
      if (hasMissedCapture) this.timeline.loadAll().then(() => this.render(), () => {});
      // The invite may have been scrolled through, and the board now stands where it began.
      if (previous.status === "waiting" && match.state.status !== "waiting") scrollTo(0, 0);
    });
    match.on("outbox", ({ pit }) => pit && this.render());
    match.on("seat", () => this.#face(ownSide(match)));
    this.intent = new Intent(match, this.board);
    byId("flip").addEventListener("click", () => this.flip());
    followPreferences(() => {
      this.board.pace = Number(preference("pace"));
      this.render();
    });
  }

  get position() {
    return (this.line ?? this.timeline).position;
  }

  /** Whether the board shows the game as it stands. */
  get isLive() {
    return this.timeline.isAtEnd && !this.line?.moves;
  }

  /** How many moves have been made since it last did. */
  get newMoves() {
    const { moves } = this.#match.state;
    return moves.length - sharedPlies(moves, this.#seen);
  }

  /** A heading and its sentences, for what the board shows. */
  get standing() {
    return this.line?.standing ?? page.standing(this.#match, this);
  }

  /** @param {() => void} follower Called now, and whenever the board shows something else. */
  follow(follower) {
    this.#followers.push(follower);
    follower();
  }

  /** @param {number} steps Along the line that is being tried, or else the game. */
  stepBy(steps) {
    return (this.line ?? this.timeline).stepBy(steps);
  }

  /** @param {number} step Of the game. */
  goTo(step) {
    this.line?.leave();
    return this.timeline.goTo(step);
  }

  /** @param {string} pit */
  press(pit) {
    if (this.line) return void this.line.press(pit);
    if (!this.timeline.isAtEnd) return;
    // A quick player need not wait for the last move's seeds to land.
    if (this.#match.mayMove) this.board.show(this.timeline.position);
    this.intent.press(pit);
  }

  flip() {
    this.#face(this.#bottom === "south" ? "north" : "south");
  }

  render() {
    const [match, { board, timeline, line }] = [this.#match, this];
    if (this.isLive) this.#seen = match.state.moves;
    board.offer(timeline.isAtEnd && match.mayMove ? match.state : (line?.choices ?? null));
    timeline.anticipate((timeline.isAtEnd && match.pending) || null);
    // A premove waits so for the opponent's seeds to land.
    board.lift((timeline.isAtEnd && match.pending) || null);
    byId("board").classList.toggle("board--lettered", !timeline.isAtEnd || Boolean(line));
    page.showSeats(match, this, this.#bottom);
    page.showStanding(match, this);
    this.#followers.forEach((follower) => follower());
  }

  /** @param {Side} side */
  #face(side) {
    this.#bottom = side;
    this.board.face(side);
    // Turning cuts a last move short, and the sweep that was to follow it must still show.
    this.board.show(this.position);
    this.render();
  }
}

/**
 * @param {LiveMatch} match
 * @returns {Side}
 */
function ownSide({ seat }) {
  return seat === "north" ? "north" : "south";
}
