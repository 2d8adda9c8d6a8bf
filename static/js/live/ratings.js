// In a rated match: each player's rating beside their name, and what the result did to it.

import { SIDES } from "../board/board.js";
import { part } from "../board/hollow.js";
import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { fetchJson } from "../requests.js";
import { announce } from "./page.js";

/** @import { Side } from "../board/board.js" */
/** @import { LiveMatch } from "./live-match.js" */

/** @typedef {{rating: number, provisional: boolean, change: number | null}} Stake */

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [250, 30_000];

/** @param {LiveMatch} match */
export function setUpRatings(match) {
  let asked = 0;

  /** A match is rated a moment after it ends, so this asks until it has been. */
  async function load(/** @type {boolean} */ isNews, wait = FIRST_WAIT_MS) {
    const turn = ++asked;
    /** @type {Record<Side, Stake | null> | null} */
    const stakes = await fetchJson(`/api/games/${match.state.id}/ratings`).catch(() => null);
    if (turn !== asked) return;
    if (stakes) SIDES.forEach((side) => show(side, stakes[side]));
    if (!stakes || (match.state.result && SIDES.some((side) => stakes[side]?.change === null))) {
      setTimeout(() => turn === asked && load(isNews, Math.min(2 * wait, LONGEST_WAIT_MS)), wait);
      return;
    }
    const own = SIDES.map((side) => side === match.seat && stakes[side]).find(Boolean);
    if (!isNews || !own || own.change === null) return;
    const text = gettext("Your rating went from %(before)s to %(after)s (%(change)s).");
    const words = interpolate(text, { before: own.rating, after: own.rating + own.change, change: signed(own.change) });
    announce([words]);
  }

  match.on("state", (previous) => previous.status !== match.state.status && load(true));
  load(false);
}

/**
 * @param {Side} side
 * @param {Stake | null} stake
 */
function show(side, stake) {
  const element = byId(`rating-${side}`);
  element.replaceChildren(stake ? `${stake.rating}${stake.provisional ? "?" : ""}` : "");
  if (!stake) return;
  element.title = stake.provisional ? gettext("Provisional rating") : gettext("Rating");
  element.append(Object.assign(part("span", "visually-hidden"), { textContent: ` (${element.title}) ` }));
  if (stake.change === null) return;
  const change = part("b", stake.change < 0 ? "rating__loss" : "rating__gain");
  element.append(Object.assign(change, { textContent: signed(stake.change) }));
}

/** @param {number} change */
function signed(change) {
  return `${change < 0 ? "−" : change ? "+" : "±"}${Math.abs(change)}`;
}
