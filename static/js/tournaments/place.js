// Keeps asking where the viewer stands in a tournament, and takes a player to each new board.

import { fetchJson, timeout } from "../requests.js";

/**
 * @typedef {object} Place
 * @property {number} version Rises whenever the tournament changes.
 * @property {string} status
 * @property {string | null} state
 * @property {string | null} game The match that the viewer should be playing now.
 */

const ASK_EVERY_MS = 2000;

/**
 * Goes on in a hidden tab too, since a round may start there, and stops when all is over.
 * @param {string} id
 * @param {(place: Place) => unknown} onPlace If it fails, it is tried again even after the end.
 * @param {(isOnline: boolean) => void} [onConnection]
 */
export async function watchPlace(id, onPlace, onConnection) {
  async function ask() {
    /** @type {Place} */
    const place = await fetchJson(`/api/tournaments/${id}/me`, undefined, timeout());
    await onPlace(place);
    return place;
  }
  for (;;) {
    const place = await ask().catch(() => null);
    onConnection?.(Boolean(place));
    if (place && isOver(place)) return;
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

/** @param {Place} place */
export function isOver({ status }) {
  return status === "finished" || status === "aborted";
}

/** The boards that this page has set out for, or shown. @type {Set<string>} */
const visited = new Set();

/**
 * Only once for each match: whoever has seen their board may leave it to look at the standings.
 * @param {string | null} game
 */
export function goToBoard(game) {
  if (!game || visited.has(game) || tabStorage()?.getItem(`arrived:${game}`)) return;
  visited.add(game);
  location.assign(`/games/${game}`);
}

/** @param {string} game */
export function noteArrival(game) {
  visited.add(game);
  tabStorage()?.setItem(`arrived:${game}`, "yes");
}

/** A browser may bar it. */
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}
