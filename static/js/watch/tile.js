// A live game at any size: its board, names, scores and clocks. templates/watch/tile.html draws it.
//
//   const tile = new Tile(element).follow();

import { Board, SIDES, swept } from "../board/board.js";
import { runClocks } from "../live/clock-faces.js";
import { sweptScore } from "../live/timeline.js";
import { subscribe } from "../updates/updates.js";

/** @import { Side } from "../board/board.js" */
/** @import { State } from "../socket.js" */

// Without container queries, this is how the stylesheet learns each tile's size.
const widths = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    /** @type {HTMLElement} */ (target).style.setProperty("--tile-size", `${contentRect.width}px`);
  }
});

export class Tile {
  /** @type {State | null} */
  state = null;
  #element;
  #stopClocks = () => {};
  #unsubscribe = () => {};

  /** @param {HTMLElement} element With the class "tile". */
  constructor(element) {
    this.#element = element;
    this.board = new Board(this.#part(".board"), {
      onScore: (side, seeds) => (this.#part(`[data-side=${side}] .seat__score`).textContent = String(seeds)),
    });
    widths.observe(element);
  }

  /**
   * Shows each state of its match, from the page's socket for updates.
   * @param {(state: State) => void} [onState]
   */
  follow(onState) {
    this.#unsubscribe = subscribe(`board:${this.#element.dataset.game}`, (state) => {
      this.show(state);
      onState?.(state);
    });
    return this;
  }

  /**
   * Acts out a state that is one move on from the last, and shows any other at once.
   * @param {State} state
   */
  show(state) {
    const before = this.state;
    this.state = state;
    this.#showSeats(state);
    if (state.moves === before?.moves && state.status === before.status) return;
    const score = sweptScore(state);
    if (state.moves && state.moves.slice(0, -1) === before?.moves) {
      this.board.play(state).then((hasLanded) => hasLanded && score && this.board.sweep(score));
    } else {
      this.board.show(score ? swept(state, score) : state);
    }
  }

  /** Call it before dropping a tile from a page that lives on. */
  destroy() {
    this.#unsubscribe();
    this.#stopClocks();
    this.board.destroy();
    widths.unobserve(this.#element);
  }

  /** @param {State} state */
  #showSeats(state) {
    /** @param {Side} side */
    const faceOf = (side) => this.#part(`[data-side=${side}] .clock`);
    for (const side of SIDES) {
      const seat = this.#part(`[data-side=${side}]`);
      seat.toggleAttribute("data-to-move", state.status === "playing" && state.turn === side);
      seat.toggleAttribute("data-won", state.result?.winner === side);
      faceOf(side).hidden = !state.clock;
    }
    this.#part(".relayed").hidden = state.origin !== "relay";
    this.#stopClocks();
    this.#stopClocks = runClocks(faceOf, state, Date.now());
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#element.querySelector(selector));
  }
}
