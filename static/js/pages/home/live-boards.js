// A small board that follows its match.

import "../../press-guard.js";
import { Board } from "../../board/board.js";
import { subscribe } from "../../updates/updates.js";

/** @import { State } from "../../socket.js" */

/**
 * @param {HTMLElement} tile Holds a board, and either a state to begin with or its match's id.
 * @param {object} [options]
 * @param {(state: State) => void} [options.onState]
 * @param {number} [options.pace] As a board's.
 * @returns {() => void} Stops following.
 */
export function follow(tile, { onState, pace = 1 } = {}) {
  /** @type {State | null} */
  let shown = JSON.parse(tile.dataset.state ?? "null");
  const board = new Board(/** @type {HTMLElement} */ (tile.querySelector(".board")));
  board.pace = pace;
  if (shown) board.show(shown);
  const unsubscribe = subscribe(`board:${shown?.id ?? tile.dataset.game}`, (/** @type {State} */ state) => {
    onState?.(state);
    if (state.moves === shown?.moves) return;
    if (state.moves.slice(0, -1) === shown?.moves) board.play(state);
    else board.show(state);
    shown = state;
  });
  return () => {
    unsubscribe();
    board.destroy();
  };
}
