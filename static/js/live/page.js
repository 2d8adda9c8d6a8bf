// Writes to the page round the board: the names, how the match stands, and notices. Players'
// names pass through here, so everything is set as text and nothing as markup.

import { SIDES } from "../board/board.js";
import { sideName } from "../board/labels.js";
import { byId } from "../by-id.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { unreachable } from "../requests.js";
import { headline, moveReport, playerName, story } from "./narration.js";

/** @import { Side } from "../board/board.js" */
/** @import { LiveMatch } from "./live-match.js" */
/** @import { Table } from "./table.js" */
/** @import { Timeline } from "./timeline.js" */

const REFUSAL_MS = 5000;
const ANNOUNCEMENTS_KEPT = 20;
let refusalTimer = 0;

/** @type {Element | null} Not document.activeElement, which forgets a button as it is hidden. */
let lastFocused = null;
addEventListener("focusin", () => (lastFocused = document.activeElement));

/**
 * @param {LiveMatch} match
 * @param {Timeline} timeline
 * @param {Side} bottom
 */
export function showSeats({ state }, { isAtEnd }, bottom) {
  for (const side of SIDES) {
    const element = byId(`seat-${side}`);
    const isToMove = isAtEnd && state.status === "playing" && state.turn === side;
    element.dataset.row = side === bottom ? "near" : "far";
    element.toggleAttribute("data-to-move", isToMove);
    byId(`name-${side}`).textContent = playerName(state, side);
    byId(`side-${side}`).hidden = playerName(state, side) === sideName(side);
  }
}

/**
 * @param {LiveMatch} match
 * @param {Table} table
 */
export function showStanding(match, { standing, position, timeline, line }) {
  const [heading, ...sentences] = standing;
  const count = position.pits.reduce((sum, seeds) => sum + seeds);
  const seedsLeft = ngettext("%(count)s seed in play", "%(count)s seeds in play", count);
  const isOver = timeline.isAtEnd && !line?.depth && match.state.status !== "playing";
  byId("match").dataset.status = match.state.status;
  byId("headline").textContent = heading;
  byId("seeds-left").textContent = isOver ? "" : interpolate(seedsLeft, { count });
  byId("story").replaceChildren(
    ...sentences.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
  );
  byId("return").hidden = timeline.isAtEnd || Boolean(line?.moves);
  byId("again").hidden = !timeline.isAtEnd || Boolean(line?.moves);
}

/**
 * A heading and its sentences, for the step that the board shows.
 * @param {LiveMatch} match
 * @param {Timeline} timeline
 */
export function standing({ state, seat, mayMove, pending }, { isAtEnd, step, position }) {
  if (isAtEnd && pending) return [gettext("Sending…")];
  if (isAtEnd) return [headline(state, seat), ...story(state, mayMove)];
  const heading = interpolate(gettext("Move %(step)s of %(ply)s"), { step, ply: state.ply });
  return [step ? heading : gettext("The start"), moveReport(state, position)];
}

/** @param {boolean} isOnline */
export function showConnection(isOnline) {
  byId("offline").hidden = isOnline;
}

/** @param {string} message */
export function showRefusal(message) {
  const notice = Object.assign(byId("refusal"), { textContent: message, hidden: false });
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (notice.hidden = true), REFUSAL_MS);
}

export function refuseOffline() {
  showRefusal(unreachable());
  return false;
}

/**
 * Has a screen reader say something, once. It is added to what went before, so that quick news
 * cuts nothing short, and the same words can be asked for twice.
 * @param {string[]} sentences
 */
export function announce(sentences) {
  const log = byId("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: sentences.join("\n") }));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.children[0].remove();
}

/** A button that has just vanished would send the keyboard back to the top of the page. */
export function keepFocus() {
  if (lastFocused?.getClientRects().length === 0) byId("standing").focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
export function isTyping({ target }) {
  return target instanceof HTMLInputElement && target.type !== "checkbox";
}
