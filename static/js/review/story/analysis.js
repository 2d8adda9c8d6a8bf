// The server's analysis of a finished match, as docs/api.md gives it, and the wait for it.

import { gettext } from "../../i18n.js";
import { ask, fetchJson, timeout, unreachable } from "../../requests.js";

/** @import { Side } from "../../board/board.js" */

/**
 * @typedef {object} Verdict On one ply.
 * @property {string} played
 * @property {string} best
 * @property {string} line The best play, beginning with `best`.
 * @property {number} standing South's expected margin after it, in seeds.
 * @property {number | null} chance South's, after it. Version 0.1.0 stored none.
 * @property {number} chance_lost
 * @property {"slip" | "mistake" | "blunder" | null} grade
 * @property {boolean} only_move
 * @property {string | null} text
 * @property {{moves: string, pits: string} | null} cause The line that `text` tells of, and what it captures.
 * @property {Record<string, {chance: number}>} values
 *
 * @typedef {{ply: number, side: Side, answers: string}} Puzzle
 *
 * @typedef {object} Analysis Each `ply` in it counts from 1.
 * @property {"none" | "queued" | "running" | "done"} status
 * @property {number} progress
 * @property {boolean} outdated
 * @property {number} standing Before the first move, as `chance` is.
 * @property {number | null} chance
 * @property {Verdict[]} verdicts Ungraded until it is done.
 * @property {Partial<Record<Side, number>>} accuracy
 * @property {{ply: number, text: string}[]} turning_points
 * @property {Puzzle[]} puzzles
 */

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 3000;

/**
 * What the server has so far. This starts nothing. Rejects as ask() does.
 * @param {string} id The match's.
 * @returns {Promise<Analysis>}
 */
export function readAnalysis(id) {
  const reply = fetchJson(`/api/games/${id}/analysis`, undefined, timeout());
  return reply.catch(() => Promise.reject(new Error(unreachable())));
}

/**
 * Has the match analysed, and yields each stage up to the last. Rejects as ask() does.
 * @param {string} id The match's.
 * @returns {AsyncGenerator<Analysis>}
 */
export async function* analyse(id) {
  let analysis = await readAnalysis(id);
  // An earlier release's is better than nothing, if the request for a new one is refused.
  if (analysis.outdated) yield analysis;
  if (analysis.outdated || analysis.status === "none") analysis = await ask(`/api/games/${id}/analysis`);
  // The first chart comes at once, but a whole class may then be waiting in the queue.
  for (let pause = FIRST_PAUSE_MS; analysis.status !== "done"; pause *= 1.3) {
    if (analysis.status === "none") throw new Error(gettext("The analysis was interrupted."));
    yield analysis;
    await new Promise((resolve) => setTimeout(resolve, Math.min(pause, LONGEST_PAUSE_MS)));
    analysis = await readAnalysis(id);
  }
  yield analysis;
}
