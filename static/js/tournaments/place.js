// Follows where the viewer stands in a tournament, and takes a player to each new board.

import { fetchJson, timeout } from "../requests.js";
import { callToBoard, isLeaving } from "../updates/call.js";
import { keepFresh, subscribe } from "../updates/updates.js";
import { holdAwake } from "../wake-lock.js";

/**
 * @typedef {object} Place
 * @property {number} version Rises whenever the tournament changes.
 * @property {string} status
 * @property {string | null} state
 * @property {string | null} game The match that the viewer should be playing now.
 */

/** A phone that was left on a table must not stay lit all night. */
const LONGEST_AWAKE_MS = 45 * 60_000;

/**
 * @param {string} id
 * @returns {Promise<Place>}
 */
export async function fetchPlace(id) {
  // A page that is on its way to a board would only delay everyone else's.
  if (isLeaving()) throw new Error("The page is leaving.");
  return fetchJson(`/api/tournaments/${id}/me`, undefined, timeout());
}

/**
 * It goes on in a hidden tab too, since a round may start there.
 * @param {string} id
 * @param {(place: Place) => unknown} onPlace If it fails, it is tried again.
 */
export function watchPlace(id, onPlace) {
  keepFresh(`tournament:${id}`, async () => onPlace(await fetchPlace(id)), { whileHidden: true });
}

export function answerCalls() {
  subscribe("me:board", ({ details }) => callToBoard(details?.game));
}

/** @param {Place} place */
export function isOver({ status }) {
  return status === "finished" || status === "aborted";
}

/** @type {Map<string, number>} */
const dozeTimers = new Map();

/**
 * Keeps the screen awake while the viewer waits for a round.
 * @param {string} id
 * @param {Place} place
 */
export function stayAwakeFor(id, place) {
  holdAwake(id, place.state === "active" && !place.game && !isOver(place));
  clearTimeout(dozeTimers.get(id));
  dozeTimers.set(id, setTimeout(() => holdAwake(id, false), LONGEST_AWAKE_MS));
}
