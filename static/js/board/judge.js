// Asks the server where some moves lead from a position, and what may be played there.

import { fetchJson } from "../requests.js";

/** @import { Result } from "../socket.js" */
/** @import { Choices } from "./board.js" */
/** @import { Setup } from "./fen.js" */

/** @typedef {Setup & Choices & {result: Result | null, gains: number[]}} Judged */

/**
 * Rejects if the server refuses, or cannot be reached.
 * @param {string} rules
 * @param {string} fen
 * @param {string} [moves]
 * @returns {Promise<Judged>}
 */
export function judge(rules, fen, moves = "") {
  return fetchJson("/api/board", { rules, fen, moves });
}
