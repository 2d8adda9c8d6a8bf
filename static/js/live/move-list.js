// The ways through a game: the list of moves, the step buttons, the arrow keys, and the address,
// which names the position as "#12".

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { isTyping, showRefusal } from "./page.js";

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
  #step;
  #addressTimer = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#step = table.timeline.step;
    for (const button of this.#buttons) {
      button.addEventListener("click", () => table.stepBy(stepsOf(button)).catch(apologise));
    }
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
    addEventListener("hashchange", () => this.openAddress());
  }

  openAddress() {
    this.#open(location.hash);
  }

  /** @param {string} moves */
  show(moves) {
    const { timeline, line } = this.#table;
    const { step, lastStep, isAtEnd } = timeline;
    const isFirst = step === 0 && !line?.depth;
    const isLast = line?.moves ? line.depth === line.moves.length : isAtEnd;
    this.#extend(moves, lastStep);
    for (const button of this.#buttons) {
      // Not `disabled`, which would drop the keyboard's focus at either end of the game.
      button.setAttribute("aria-disabled", String(stepsOf(button) < 0 ? isFirst : isLast));
    }
    markCurrent(this.#list, step);
    if (step === this.#step) return;
    this.#step = step;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      history.replaceState(null, "", isAtEnd ? location.pathname : `#${step}`);
    }, ADDRESS_DELAY_MS);
  }

  /** @param {string} hash */
  #open(hash) {
    if (/^#\d+$/.test(hash)) this.#table.goTo(Number(hash.slice(1))).catch(apologise);
  }

  /**
   * Adds only what is new, so that a move late in a long game costs no more than the first.
   * @param {string} moves
   * @param {number} lastStep
   */
  #extend(moves, lastStep) {
    if (!moves.startsWith(this.#listed)) this.#list.replaceChildren();
    this.#listed = moves;
    for (let step = this.#list.children.length + 1; step <= lastStep; step++) {
      this.#list.append(moveEntry(step, moves[step - 1]));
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
 * @param {number} step
 * @param {string | undefined} letter None for the sweep.
 */
export function moveEntry(step, letter) {
  const link = Object.assign(document.createElement("a"), { href: `#${step}`, tabIndex: -1 });
  const number = Object.assign(document.createElement("small"), { textContent: step });
  if (letter) link.append(number, ` ${letter}`);
  else link.append(gettext("Sweep"));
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
