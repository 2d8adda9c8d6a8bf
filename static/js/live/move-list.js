// The ways through a game: the list of moves, the step buttons, the arrow keys, and the address,
// which names the position as "#12".

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { turnAt } from "./narration.js";
import { isTyping, showRefusal } from "./page.js";

/** @import { State } from "../socket.js" */
/** @import { LiveMatch } from "./live-match.js" */
/** @import { Table } from "./table.js" */

const STEPS = { first: -Infinity, back: -1, forward: 1, last: Infinity };
/** @type {Record<string, number | undefined>} */
const KEYS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
// Safari throws if the address changes as fast as a held key repeats.
const ADDRESS_DELAY_MS = 150;

export class MoveList {
  #list = byId("moves");
  /** @type {NodeListOf<HTMLElement>} */
  #buttons = document.querySelectorAll("[data-step]");
  #listed = "";
  /** @type {Set<number>} The plies whose captures are not known yet. */
  #unsure = new Set();
  #step;
  #addressTimer = 0;
  #match;
  #table;

  /**
   * @param {LiveMatch} match
   * @param {Table} table
   */
  constructor(match, table) {
    this.#match = match;
    this.#table = table;
    this.#step = table.timeline.step;
    for (const button of this.#buttons) {
      button.addEventListener("click", () => table.stepBy(stepsOf(button)).catch(apologise));
    }
    byId("return").addEventListener("click", () => table.goTo(Infinity));
    this.#list.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      if (!link || hasModifier(event)) return;
      // Following it would make the Back button retrace every move looked at.
      event.preventDefault();
      this.#open(link.hash);
    });
    addEventListener("keydown", (event) => {
      const steps = KEYS[event.key];
      if (!steps || hasModifier(event) || isTyping(event)) return;
      event.preventDefault();
      table.stepBy(steps).catch(apologise);
    });
    addEventListener("hashchange", () => this.#open(location.hash));
    table.follow(() => this.#show());
    this.#open(location.hash);
  }

  #show() {
    const { timeline, line } = this.#table;
    const { step, isAtEnd } = timeline;
    const isFirst = step === 0 && !line?.depth;
    const isLast = line?.moves ? line.depth === line.moves.length : isAtEnd;
    this.#extend();
    for (const button of this.#buttons) {
      // Not `disabled`, which would drop the keyboard's focus at either end of the game.
      button.setAttribute("aria-disabled", String(stepsOf(button) < 0 ? isFirst : isLast));
    }
    markCurrent(this.#list, step);
    if (step === this.#step) return;
    this.#step = step;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      history.replaceState(null, "", isAtEnd ? location.pathname + location.search : `#${step}`);
    }, ADDRESS_DELAY_MS);
  }

  /** @param {string} hash */
  #open(hash) {
    if (/^#\d+$/.test(hash)) this.#table.goTo(Number(hash.slice(1))).catch(apologise);
  }

  /** Adds only what is new, so that a move late in a long game costs no more than the first. */
  #extend() {
    const [{ state }, { timeline }, list] = [this.#match, this.#table, this.#list];
    if (!state.moves.startsWith(this.#listed)) {
      list.replaceChildren();
      this.#unsure.clear();
    }
    this.#listed = state.moves;
    list.dataset.first = turnAt(state, 0);
    for (let step = list.children.length + 1; step <= timeline.lastStep; step++) {
      list.append(moveEntry(state, step, state.moves[step - 1], step === 1));
      if (step <= state.ply) this.#unsure.add(step);
    }
    for (const ply of this.#unsure) {
      const gain = timeline.gainAt(ply);
      if (gain !== undefined) this.#unsure.delete(ply);
      if (gain) list.children[ply - 1].children[0].append(`+${gain}`);
    }
  }
}

/**
 * @param {HTMLElement} list
 * @param {number} step Counted from 1. With 0, none is marked.
 */
export function markCurrent(list, step) {
  const before = list.querySelector("a[tabindex='0']");
  before?.removeAttribute("aria-current");
  before?.setAttribute("tabindex", "-1");
  // The whole list is one stop for Tab: the current move, or else the first.
  const link = list.children[Math.max(0, step - 1)]?.querySelector("a");
  if (!link) return;
  link.tabIndex = 0;
  if (step > 0) link.setAttribute("aria-current", "step");
  if (document.activeElement === before) link.focus({ preventScroll: true });
  // scrollIntoView would scroll the page too, and take the board out of sight.
  list.scrollTo(
    link.offsetLeft - (list.clientWidth - link.offsetWidth) / 2,
    link.offsetTop - (list.clientHeight - link.offsetHeight) / 2,
  );
}

/**
 * A move as a record writes it: South's bears the number of its pair, and North's only if it leads.
 * @param {State} state
 * @param {number} ply Counted from 1.
 * @param {string} letter
 * @param {boolean} leads
 */
export function written(state, ply, letter, leads) {
  if (!leads && turnAt(state, ply - 1) === "north") return [letter];
  return [Object.assign(document.createElement("small"), { textContent: numberOf(state, ply) }), ` ${letter}`];
}

/**
 * @param {State} state
 * @param {number} ply Counted from 1.
 */
function numberOf(state, ply) {
  const isSouths = turnAt(state, ply - 1) === "south";
  const pair = Math.floor(ply / 2) + (isSouths || turnAt(state, 0) === "north" ? 1 : 0);
  return pair + (isSouths ? "." : "…");
}

/**
 * A move of the game as its list has it, such as "2. B" or "2… e".
 * @param {State} state
 * @param {number} ply Counted from 1.
 */
export function moveName(state, ply) {
  return `${numberOf(state, ply)} ${state.moves[ply - 1]}`;
}

/**
 * @param {State} state
 * @param {number} step
 * @param {string | undefined} letter None for the sweep.
 * @param {boolean} leads
 */
export function moveEntry(state, step, letter, leads) {
  const link = Object.assign(document.createElement("a"), { href: `#${step}`, tabIndex: -1 });
  link.append(...(letter ? written(state, step, letter, leads) : [gettext("Sweep")]));
  const item = document.createElement("li");
  item.append(link);
  return item;
}

/** @param {HTMLElement} button */
function stepsOf(button) {
  return STEPS[/** @type {keyof STEPS} */ (button.dataset.step)];
}

/** @param {MouseEvent | KeyboardEvent} event */
function hasModifier(event) {
  return event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
}

export function apologise() {
  showRefusal(gettext("The earlier moves could not be loaded. Try again in a moment."));
}
