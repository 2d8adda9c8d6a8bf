// Follows where the viewer stands in a tournament, and takes a player to each new board.

import { fetchJson, timeout } from "../requests.js";
import { keepFresh, subscribe } from "../updates/updates.js";

/**
 * @typedef {object} Place
 * @property {number} version Rises whenever the tournament changes.
 * @property {string} status
 * @property {string | null} state
 * @property {string | null} game The match that the viewer should be playing now.
 */

const LEAVING_TAKES_MS = 5000;
let leavingUntil = 0;

/**
 * It goes on in a hidden tab too, since a round may start there.
 * @param {string} id
 * @param {(place: Place) => unknown} onPlace If it fails, it is tried again.
 */
export function watchPlace(id, onPlace) {
  async function ask() {
    // A page that is on its way to a board would only delay everyone else's.
    if (Date.now() < leavingUntil) throw new Error("The page is leaving.");
    await onPlace(await fetchJson(`/api/tournaments/${id}/me`, undefined, timeout()));
  }
  keepFresh(`tournament:${id}`, ask, { whileHidden: true });
}

/** @param {string} id */
export function answerCalls(id) {
  subscribe("me:board", ({ details }) => details?.tournament === id && goToBoard(details.game));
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
  leavingUntil = Date.now() + LEAVING_TAKES_MS;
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
