// How a judged move is marked: by its sign in a list, and by its pits on a board.

import { part } from "../../board/hollow.js";
import { LETTERS } from "../../board/labels.js";
import { byId } from "../../by-id.js";
import { gettext, interpolate } from "../../i18n.js";
import { moveName } from "../../live/move-list.js";

/** @import { Verdict } from "./analysis.js" */
/** @import { State } from "../../socket.js" */

/** @typedef {keyof SIGNS} Mark */

/** As chess players write them, so that no mark depends on its colour. */
const SIGNS = { blunder: "??", mistake: "?", slip: "?!", only: "!" };

/**
 * @param {Verdict} verdict
 * @returns {Mark | null}
 */
export function markOf({ grade, only_move }) {
  return only_move ? "only" : grade;
}

/** @param {Mark} mark */
export function nameOf(mark) {
  const names = {
    blunder: gettext("Blunder"),
    mistake: gettext("Mistake"),
    slip: gettext("Slip"),
    only: gettext("Well found"),
  };
  return names[mark];
}

/**
 * It is hidden from a screen reader, for which the mark's name must stand beside it.
 * @param {Mark} mark
 */
export function signOf(mark) {
  const sign = part("span", "sign");
  Object.assign(sign.dataset, { grade: mark, sign: SIGNS[mark] });
  sign.setAttribute("aria-hidden", "true");
  return sign;
}

/**
 * The sign, the name of the mark, and the move.
 * @param {State} state
 * @param {Verdict} verdict
 * @param {number} ply
 */
export function headingOf(state, verdict, ply) {
  const mark = markOf(verdict);
  if (!mark) return [];
  const parts = { grade: nameOf(mark), move: moveName(state, ply) };
  return [signOf(mark), interpolate(gettext("%(grade)s at %(move)s"), parts)];
}

/** @param {Verdict[]} verdicts In place of any before. */
export function markMoves(verdicts) {
  const list = byId("moves");
  for (const old of list.querySelectorAll(".moves__grade")) old.remove();
  verdicts.forEach((verdict, index) => {
    const mark = markOf(verdict);
    if (!mark) return;
    const grade = Object.assign(part("span", "moves__grade"), { title: nameOf(mark) });
    grade.append(signOf(mark), Object.assign(part("span", "visually-hidden"), { textContent: ` ${nameOf(mark)}` }));
    list.querySelector(`a[href="#${index + 1}"]`)?.append(grade);
  });
}

/**
 * Marks the pit that was sown, the better one, and those that the verdict says are captured.
 * @param {HTMLElement} board
 * @param {Verdict | null} verdict
 */
export function markPits(board, verdict) {
  const mark = verdict && markOf(verdict);
  board.classList.toggle("board--judged", Boolean(mark));
  board.querySelectorAll(".pit .bowl").forEach((bowl, pit) => {
    const { dataset } = /** @type {HTMLElement} */ (bowl);
    const letter = LETTERS[pit];
    for (const key of ["grade", "sign"]) delete dataset[key];
    bowl.toggleAttribute("data-at-stake", Boolean(mark && verdict.cause?.pits.includes(letter)));
    if (mark && letter === verdict.played) Object.assign(dataset, { grade: mark, sign: SIGNS[mark] });
    else if (mark && letter === verdict.best) Object.assign(dataset, { grade: "better", sign: "✓" });
  });
}

/**
 * In a sentence, a bare "a" reads as a word.
 * @param {string} pit
 */
export function quoted(pit) {
  return interpolate(gettext("“%(pit)s”"), { pit });
}
