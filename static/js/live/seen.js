// How much of each recent match this browser has shown: its latest move, and its chat.

/** @import { LiveMatch } from "./live-match.js" */

/** @typedef {{move?: string, line?: number}} Seen */

const MATCHES_KEPT = 100;

/** @returns {[string, Seen][]} The latest first. */
function load() {
  try {
    return JSON.parse(localStorage.getItem("seen") ?? "[]");
  } catch {
    return [];
  }
}

/** @param {LiveMatch} match */
function keyOf({ state, seat }) {
  return `${state.id} ${seat}`;
}

/** @param {LiveMatch} match */
export function seenOf(match) {
  return new Map(load()).get(keyOf(match)) ?? {};
}

/**
 * @param {LiveMatch} match
 * @param {Seen} seen
 */
export function noteSeen(match, seen) {
  const others = load().filter(([key]) => key !== keyOf(match));
  const all = [[keyOf(match), { ...seenOf(match), ...seen }], ...others];
  try {
    localStorage.setItem("seen", JSON.stringify(all.slice(0, MATCHES_KEPT)));
  } catch {
    // In a browser that blocks storage, all is new again after a reload.
  }
}
