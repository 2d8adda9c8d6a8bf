// The computer's analysis of a finished match: asking for it, waiting for it, and showing it.
// review/main.js imports this when its tool is first opened.

import { byId } from "../../by-id.js";
import { gettext } from "../../i18n.js";
import { announce, keepFocus } from "../../live/page.js";
import { ask, fetchJson, reasonOf, unreachable } from "../../requests.js";
import { setUpMistakes } from "./mistakes.js";
import { setUpPuzzles } from "./puzzles.js";
import { setUpStandings } from "./standings.js";

/** @import { Review } from "../main.js" */

/**
 * @typedef {object} Verdict On one ply.
 * @property {string} played
 * @property {number} standing South's expected margin after it, in seeds.
 * @property {number} lost
 * @property {string} best
 * @property {string} line The best play, beginning with `best`.
 * @property {boolean} mistake
 *
 * @typedef {object} Analysis
 * @property {boolean} outdated An earlier release made it.
 * @property {"none" | "queued" | "running" | "done"} status
 * @property {number} progress
 * @property {number} standing Before the first move.
 * @property {Verdict[]} verdicts
 */

const PAUSE_MS = { queued: 800, running: 300 };

/** @param {Review} review */
export function setUpAnalysis(review) {
  async function start() {
    showWait(gettext("Asking the computer…"), false);
    try {
      const analysis = await obtain(`/api/games/${review.match.state.id}/analysis`);
      byId("analysis-wait").hidden = true;
      byId("analysis").hidden = false;
      setUpStandings(review, analysis);
      setUpMistakes(review, analysis, setUpPuzzles(review));
      announce([gettext("The analysis is ready.")]);
    } catch (error) {
      showWait(reasonOf(error), true);
    }
  }
  byId("analysis-retry").addEventListener("click", start);
  start();
}

/**
 * The stored analysis, or else a new one when it is done.
 * @param {string} path
 */
async function obtain(path) {
  /** @returns {Promise<Analysis>} */
  const read = () => fetchJson(path).catch(() => Promise.reject(new Error(unreachable())));
  let analysis = await read();
  if (analysis.status === "none" || analysis.outdated) analysis = await ask(path);
  while (analysis.status !== "done") {
    const { status, progress } = analysis;
    if (status === "none") throw new Error(gettext("The analysis was interrupted."));
    const waiting = gettext("Waiting for the computer. It will start by itself.");
    showWait(status === "queued" ? waiting : gettext("Going through the moves…"), false);
    byId("analysis-progress").setAttribute("value", String(progress));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS[status]));
    analysis = await read();
  }
  return analysis;
}

/**
 * @param {string} words
 * @param {boolean} hasFailed
 */
function showWait(words, hasFailed) {
  const status = byId("analysis-status");
  // A screen reader would say the same words again.
  if (status.textContent !== words) status.textContent = words;
  byId("analysis-progress").hidden = hasFailed;
  byId("analysis-retry").hidden = !hasFailed;
  keepFocus();
}
