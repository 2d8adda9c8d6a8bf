// Calls a player to a game that has just started: with a sound, and by taking them to its board.

import { playSound } from "../live/sounds.js";

const LEAVING_TAKES_MS = 5000;
/** A phone can suspend its audio in mid-sound, and the sound then never ends. */
const LONGEST_SOUND_MS = 1000;

/** The boards that this page has been called to, or has shown. @type {Set<string>} */
const known = new Set();
let leavingUntil = 0;

/**
 * Only once for each match: whoever has seen their board may leave it to look at the standings.
 * @param {string | null | undefined} game
 */
export async function callToBoard(game) {
  if (!game || location.pathname === `/games/${game}`) return;
  if (known.has(game) || tabStorage()?.getItem(`arrived:${game}`)) return;
  known.add(game);
  // Leaving the page would cut the sound short.
  const sounding = Promise.race([playSound("start"), new Promise((end) => setTimeout(end, LONGEST_SOUND_MS))]);
  if (isClockRunning()) return offerLink(game);
  leavingUntil = Date.now() + LEAVING_TAKES_MS;
  await sounding;
  // A seek's page leads on to its match, so going back to it would be a trap.
  if (document.getElementById("seeking")) location.replace(`/games/${game}`);
  else location.assign(`/games/${game}`);
}

export function isLeaving() {
  return Date.now() < leavingUntil;
}

/** @param {string} game */
export function noteArrival(game) {
  known.add(game);
  tabStorage()?.setItem(`arrived:${game}`, "yes");
}

function isClockRunning() {
  return Boolean(document.querySelector("#call[data-clocked]") && document.querySelector('#match[data-status="playing"]'));
}

/** @param {string} game */
function offerLink(game) {
  Object.assign(document.querySelector("#call a") ?? {}, { href: `/games/${game}`, hidden: false });
}

/** A browser may bar it. */
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}
