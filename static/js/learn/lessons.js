// The lessons page: sets each task on the board, and gives the server's answer to each try.

import "../press-guard.js";
import { Board } from "../board/board.js";
import { LETTERS } from "../board/labels.js";
import { digitOf } from "../digit.js";
import { gettext } from "../i18n.js";
import { noteSolved, solved } from "./progress.js";

/** @import { Choices, Position, Score } from "../board/board.js" */

/**
 * @typedef {{solved: boolean, words: string, after: Position | null, score: Score | null}} Answer
 * @typedef {{before: Position, choices: Choices, answers: Record<string, Answer>}} Exercise
 */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Record<string, Exercise>} */
const exercises = JSON.parse(String(find("#exercises").textContent));
const SLUGS = Object.keys(exercises);
const READY = "ready";
const board = new Board(find("#board"), { lettered: true, onPlay: attempt });

let slug = "";
/** The pit that was played, while its answer stands. */
let tried = "";

/** The lesson that the address names, or else the first that is still to do. */
function open() {
  const named = location.hash.slice(1);
  slug = [...SLUGS, READY].includes(named) ? named : (SLUGS.find((s) => !solved.has(s)) ?? READY);
  history.replaceState(null, "", `#${slug}`);
  for (const each of [...SLUGS, READY]) find(`[data-lesson="${each}"]`).hidden = each !== slug;
  find(".lessons__skip")?.toggleAttribute("hidden", slug === READY);
  showSteps();
  setTask();
}

function showSteps() {
  for (const each of SLUGS) {
    find(`[data-step="${each}"]`).setAttribute("aria-current", each === slug ? "step" : "false");
    find(`[data-step="${each}"] .lessons__tick`).hidden = !solved.has(each);
  }
}

function setTask() {
  tried = "";
  board.show((exercises[slug] ?? exercises[SLUGS[0]]).before);
  board.offer(exercises[slug]?.choices ?? null);
  reply("", "", null);
}

/**
 * @param {string} verdict
 * @param {string} reason
 * @param {"retry" | "next" | null} button
 */
function reply(verdict, reason, button) {
  find("#verdict").textContent = verdict;
  find("#reason").textContent = reason;
  find("#reply").classList.toggle("card", Boolean(reason));
  for (const id of ["retry", "next"]) find(`#${id}`).hidden = id !== button;
  if (button) find(`#${button}`).focus({ preventScroll: true });
}

/** @param {string} letter */
async function attempt(letter) {
  const answer = exercises[slug]?.answers[letter];
  if (!answer || tried) return;
  if (!answer.after) return reply(gettext("Not quite."), answer.words, null);
  tried = letter;
  reply("", "", null);
  board.offer(null);
  // Opening another lesson cuts the move short.
  if (!(await board.play(answer.after))) return;
  if (answer.score && !(await board.sweep(answer.score))) return;
  if (!answer.solved) return reply(gettext("Not quite."), answer.words, "retry");
  noteSolved(slug);
  showSteps();
  reply(gettext("Yes!"), answer.words, "next");
}

find("#retry").addEventListener("click", () => {
  const pit = find(`[data-pit="${tried}"]`);
  setTask();
  pit.focus();
});
find("#next").addEventListener("click", () => {
  location.hash = SLUGS[SLUGS.indexOf(slug) + 1] ?? READY;
});
for (const pit of document.querySelectorAll('[data-pit][data-row="far"]')) {
  pit.addEventListener("click", () => {
    if (tried || slug === READY) return;
    reply("", gettext("That row is North's. Choose a ringed pit in the near row."), null);
  });
}
addEventListener("keydown", (event) => {
  const digit = digitOf(event);
  if (!digit || digit > 6 || event.altKey || event.ctrlKey || event.metaKey) return;
  // Firefox would open its search at the apostrophe, which is the French 4.
  event.preventDefault();
  attempt(LETTERS[digit - 1]);
});
addEventListener("hashchange", () => {
  open();
  find(`[data-lesson="${slug}"] h2`).focus();
});
open();
