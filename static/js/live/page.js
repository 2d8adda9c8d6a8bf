// Writes to the page round the board: the names, how the match stands, and notices. Players'
// names pass through here, so everything is set as text and nothing as markup.

import { SIDES } from "../board/board.js";
import { part } from "../board/hollow.js";
import { pitLetter } from "../board/labels.js";
import { byId } from "../by-id.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { headline, moveReport, moveSummary, needsGoal, playerName, showName, story } from "./narration.js";
import { preference } from "./preferences.js";

/** @import { Side } from "../board/board.js" */
/** @import { State } from "../socket.js" */
/** @import { LiveMatch } from "./live-match.js" */
/** @import { Action } from "./outbox.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{x: number, y: number}} Press */

const REFUSAL_MS = 5000;
const ANNOUNCEMENTS_KEPT = 20;
const DOUBLE_TAP_MS = 500;
/** How far from the first tap a second may land. */
const FINGER_PX = 24;
const LONG_NAME = 12;
let refusalTimer = 0;

/** @type {Element | null} Not document.activeElement, which forgets a button as it is hidden. */
let lastFocused = null;
addEventListener("focusin", () => (lastFocused = document.activeElement));
/** @type {Press | null} */
let lastPress = null;
addEventListener("pointerdown", ({ x, y }) => (lastPress = { x, y }), true);

/**
 * @param {LiveMatch} match
 * @param {Table} table
 * @param {Side} bottom
 */
export function showSeats({ state }, { isLive, line }, bottom) {
  const mover = line?.choices?.legal ? line.choices.turn : isLive && state.status === "playing" && state.turn;
  for (const side of SIDES) {
    const element = byId(`seat-${side}`);
    element.dataset.row = side === bottom ? "near" : "far";
    element.toggleAttribute("data-to-move", side === mover);
    element.toggleAttribute("data-won", isLive && state.result?.winner === side);
    const keptFor = !state.players[side] && element.dataset.keptFor;
    showName(byId(`name-${side}`), keptFor || playerName(state, side));
  }
}

/**
 * @param {LiveMatch} match
 * @param {Table} table
 */
export function showStanding(match, { standing, position, isLive, newMoves, line }) {
  const [heading, ...sentences] = standing;
  const count = position.pits.reduce((sum, seeds) => sum + seeds);
  const seedsLeft = ngettext("%(count)s seed in play", "%(count)s seeds in play", count);
  const { state } = match;
  const isOver = isLive && state.status !== "playing";
  const card = byId("standing");
  // The step buttons are below it, and must not slide from under a thumb as its words change.
  card.style.setProperty("--held-height", `${isLive ? 0 : card.getBoundingClientRect().height}px`);
  if (isOver) card.dataset.ending = endingOf(match);
  else delete card.dataset.ending;
  byId("match").dataset.status = state.status;
  writeNamed(byId("headline"), heading, state);
  byId("seeds-left").textContent = isOver || !isLive ? "" : interpolate(seedsLeft, { count });
  byId("story").replaceChildren(...sentences.map((words) => writeNamed(part("p", ""), words, state)));
  byId("return").hidden = isLive || (Boolean(line?.moves) && state.status !== "playing");
  const news = interpolate(ngettext("%(count)s new move", "%(count)s new moves", newMoves), { count: newMoves });
  byId("new-moves").textContent = newMoves ? news : "";
  byId("again").hidden = !isLive;
}

/** @param {LiveMatch} match */
function endingOf({ state: { result }, opponent }) {
  if (!result) return "aborted";
  return result.winner && result.winner !== opponent ? "won" : "over";
}

/**
 * Sets an element's words. A long name among them is marked, so that the stylesheet can cut it
 * short and keep the rest of the sentence in view.
 * @param {HTMLElement} element
 * @param {string} words
 * @param {State} state
 */
export function writeNamed(element, words, state) {
  const name = SIDES.map((side) => state.computer?.side === side ? "" : playerName(state, side))
    .sort((one, other) => other.length - one.length)
    .find((name) => name.length > LONG_NAME && words.includes(name));
  const marked = () => Object.assign(part("bdi", "long-name"), { textContent: name });
  const [before, ...after] = name ? words.split(name) : [words];
  element.replaceChildren(before, ...after.flatMap((rest) => [marked(), rest]));
  element.toggleAttribute("data-named", Boolean(name));
  return element;
}

/**
 * A heading and its sentences, for the step that the board shows.
 * @param {LiveMatch} match
 * @param {Table} table
 */
export function standing({ state, seat, mayMove, pending }, { timeline, recap }) {
  const { isAtEnd, step, position } = timeline;
  if (isAtEnd && pending) return [gettext("Sending…")];
  const isRecapped = recap?.moves === state.moves && !needsGoal(state);
  if (isAtEnd && mayMove && isRecapped) return [headline(state, seat), recap.words];
  if (isAtEnd) {
    const sentences = story(state, mayMove);
    const gain = timeline.gainAt(step);
    const isTold = preference("words") && !sentences.length && gain !== undefined;
    if (isTold && state.last) sentences.push(moveSummary(state, state.last, gain));
    return [headline(state, seat), ...sentences];
  }
  const heading = interpolate(gettext("Move %(step)s of %(ply)s"), { step, ply: state.ply });
  return [step ? heading : gettext("The start"), moveReport(state, position, pitLetter)];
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

/** @param {string} message It is hidden, unless another has taken its place. */
export function withdrawRefusal(message) {
  if (byId("refusal").textContent === message) byId("refusal").hidden = true;
}

/** @param {{action: Action, reason: string}} failure */
export function showFailure({ action, reason }) {
  // Several can fail at one reconnection, and none may hide another.
  const words = `${failureWords(action)} ${reason}`.trim();
  const earlier = byId("refusal").hidden ? "" : String(byId("refusal").textContent);
  showRefusal(`${earlier.replace(words, "").trim()} ${words}`.trim());
}

/** @param {Action} action */
function failureWords({ type }) {
  return {
    move: gettext("Your move was not played."),
    chat: gettext("Your message was not sent."),
    offer: gettext("Your offer was not sent."),
    answer: gettext("Your answer was not sent."),
    resign: gettext("Your resignation was not sent."),
    abort: gettext("The game was not aborted."),
    claim: gettext("The win was not claimed."),
  }[type];
}

export function refuseOffline() {
  showRefusal(gettext("That did not reach the server. Try again in a moment."));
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

/**
 * Pits never wait for the press guard, and a double tap that takes away what lay over them must not
 * sow one. So those under the finger wait, timed as the guard is, by an animation of nothing.
 * @param {Press | null} press Null if it is not known where the finger is.
 */
export function shieldBoard(press = lastPress) {
  for (const pit of byId("board").querySelectorAll("button")) {
    const { left, right, top, bottom } = pit.getBoundingClientRect();
    const distance = press ? Math.max(left - press.x, press.x - right, top - press.y, press.y - bottom) : 0;
    if (distance > FINGER_PX) continue;
    pit.style.pointerEvents = "none";
    const timer = new Animation(new KeyframeEffect(null, null, DOUBLE_TAP_MS));
    timer.onfinish = () => (pit.style.pointerEvents = "");
    timer.play();
  }
}

/** Join, Accept and the buttons that move a seat lie where the page that follows has its pits. */
export function shieldFromLastPage() {
  let press = null;
  try {
    const [page, point] = JSON.parse(sessionStorage.getItem("press") ?? "[]");
    sessionStorage.removeItem("press");
    if (page === document.referrer) press = point;
    addEventListener("submit", ({ defaultPrevented }) => {
      // A zoom, or a keyboard that has pushed the page up, will be gone from the next page.
      const isShifted = visualViewport?.offsetTop || visualViewport?.scale !== 1;
      if (!defaultPrevented && !isShifted) sessionStorage.setItem("press", JSON.stringify([location.href, lastPress]));
    });
  } catch {
    // With storage blocked, every pit waits.
  }
  if (document.referrer.startsWith(location.origin + location.pathname)) shieldBoard(press);
}

/** @param {KeyboardEvent} event */
export function isTyping({ target }) {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type !== "checkbox");
}
