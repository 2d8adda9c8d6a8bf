// The board and what follows it. The server's news and the viewer's steps both end in #render().

import { Board } from "../board/board.js";
import { Intent } from "./intent.js";
import { MoveList } from "./move-list.js";
import * as page from "./page.js";
import { followPreferences, preference } from "./preferences.js";
import { playSound } from "./sounds.js";
import { Timeline } from "./timeline.js";

/** @import { Side } from "../board/board.js" */
/** @import { LiveMatch } from "./live-match.js" */

export class Table {
  /** @type {Side} */
  #bottom;
  #match;
  #moveList;

  /** @param {LiveMatch} match */
  constructor(match) {
    this.#match = match;
    this.#bottom = ownSide(match);
    this.board = new Board(page.byId("board"), {
      bottom: this.#bottom,
      lettered: true,
      onPlay: (pit) => this.press(pit),
      onPressOther: (pit) => match.mayMove || this.press(pit),
      onLand: playSound,
    });
    this.timeline = new Timeline(this.board, match.state, () => {
      this.#render();
      page.announce(page.standing(match, this.timeline));
    });
    this.#moveList = new MoveList(this.timeline);

    match.on("state", (previous) => {
      this.timeline.follow(match.state);
      this.#render();
      // The invite may have been scrolled through, and the board now stands where it began.
      if (previous.status === "waiting" && match.state.status !== "waiting") scrollTo(0, 0);
    });
    match.on("pending", () => this.#render());
    match.on("seat", () => this.#face(ownSide(match)));
    this.intent = new Intent(match, this.board);
    followPreferences(() => (this.board.pace = Number(preference("pace"))));
    page.byId("flip").addEventListener("click", () => this.flip());
    this.#render();
    this.#moveList.openAddress();
  }

  /** @param {string} pit */
  press(pit) {
    if (!this.timeline.isAtEnd) return;
    // A quick player need not wait for the last move's seeds to land.
    if (this.#match.mayMove) this.board.show(this.timeline.position);
    this.intent.press(pit);
  }

  flip() {
    this.#face(this.#bottom === "south" ? "north" : "south");
  }

  /** @param {Side} side */
  #face(side) {
    this.#bottom = side;
    this.board.face(side);
    // Turning cuts a last move short, and the sweep that was to follow it must still show.
    this.board.show(this.timeline.position);
    this.#render();
  }

  #render() {
    const [match, { board, timeline }] = [this.#match, this];
    board.offer(timeline.isAtEnd && match.mayMove ? match.state : null);
    board.lift((timeline.isAtEnd && match.pending?.pit) || null);
    page.showSeats(match, timeline, this.#bottom);
    page.showStanding(match, timeline);
    this.#moveList.show(match.state.moves);
  }
}

/**
 * @param {LiveMatch} match
 * @returns {Side}
 */
function ownSide({ seat }) {
  return seat === "north" ? "north" : "south";
}
