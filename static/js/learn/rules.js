// The rules page: each diagram acts out its one move when asked.

import { Board } from "../board/board.js";

/** @import { Position, Score } from "../board/board.js" */

const PAUSE_BEFORE_MOVE_MS = 500;

/** @type {Record<string, {before: Position, after: Position, score: Score | null}>} */
const diagrams = JSON.parse(document.getElementById("diagrams")?.textContent ?? "{}");

for (const [name, { before, after, score }] of Object.entries(diagrams)) {
  const figure = /** @type {HTMLElement} */ (document.querySelector(`[data-diagram="${name}"]`));
  const board = new Board(/** @type {HTMLElement} */ (figure.firstElementChild), { lettered: true });
  let pause = 0;
  board.show(before);
  figure.querySelector("button")?.addEventListener("click", () => {
    clearTimeout(pause);
    board.show(before);
    pause = setTimeout(async () => {
      if ((await board.play(after)) && score) board.sweep(score);
    }, PAUSE_BEFORE_MOVE_MS);
  });
}
