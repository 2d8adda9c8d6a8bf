// Writes the tree as a record would: a row for each variation that leaves the game, with its own
// branches in brackets, and the comments among the moves.

import { part } from "../../board/hollow.js";
import { byId } from "../../by-id.js";
import { written } from "../../live/move-list.js";
import { sharedPlies } from "../../live/timeline.js";

/** @import { Review } from "../main.js" */
/** @import { Tree } from "./tree.js" */

export class Variations {
  #element = byId("variations");
  /** @type {Map<string, HTMLElement>} By path. */
  #buttons = new Map();
  /** @type {Map<string, number[]>} What each move of a line captures. */
  #gains = new Map();
  #isAsking = false;
  #review;
  #tree;

  /**
   * @param {Review} review
   * @param {Tree} tree
   */
  constructor(review, tree) {
    this.#review = review;
    this.#tree = tree;
  }

  draw() {
    const { moves } = this.#review.match.state;
    const { lines, comments } = this.#tree.beside(moves);
    const hadFocus = this.#element.contains(document.activeElement);
    const commented = Object.keys(comments).filter((path) => moves.startsWith(path));
    const firsts = lines.map((line) => line.slice(0, sharedPlies(line, moves) + 1));
    const rows = [...new Set([...commented, ...firsts])].sort((one, other) => one.length - other.length);
    this.#buttons.clear();
    this.#element.replaceChildren(
      ...rows.map((path) => {
        const row = part("p", "");
        row.append(...(moves.startsWith(path) ? this.#move(path, true) : this.#branch(path, lines)));
        return row;
      }),
    );
    this.mark(hadFocus);
    this.#askForGains(lines);
  }

  /** Marks the move that the board shows. */
  mark(hasFocus = this.#element.contains(document.activeElement)) {
    const list = this.#element;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(this.#review.line.path);
    if (!button) return;
    button.setAttribute("aria-current", "step");
    if (hasFocus) button.focus({ preventScroll: true });
    // scrollIntoView would scroll the page too.
    list.scrollTop = button.offsetTop - (list.clientHeight - button.offsetHeight) / 2;
  }

  /**
   * @param {string} first The path to its first move.
   * @param {string[]} lines
   * @returns {(Node | string)[]}
   */
  #branch(first, lines) {
    const [main, ...others] = lines.filter((line) => line.startsWith(first));
    const parts = [];
    let leads = true;
    for (let ply = first.length; ply <= main.length; ply++) {
      parts.push(...this.#move(main.slice(0, ply), leads, main));
      const forks = others.filter((line) => sharedPlies(line, main) === ply - 1).map((line) => line.slice(0, ply));
      for (const fork of new Set(forks)) {
        const aside = part("span", "variations__aside");
        aside.append("(", ...this.#branch(fork, others), ")");
        parts.push(aside);
      }
      leads = forks.length > 0;
    }
    return parts;
  }

  /**
   * @param {string} path
   * @param {boolean} leads
   * @param {string} [leaf] The line that it is on, unless that is the game.
   */
  #move(path, leads, leaf) {
    const { match, table, line } = this.#review;
    const words = this.#tree.comments[path];
    const comment = words ? [Object.assign(part("span", "variations__comment"), { textContent: words })] : [];
    if (!path) return comment;
    const gain = leaf ? this.#gains.get(leaf)?.[path.length - 1] : table.timeline.gainAt(path.length);
    // Tab meets the head of each variation, and the arrows walk along it.
    const button = Object.assign(part("button", ""), { tabIndex: leads ? 0 : -1, onclick: () => line.visit(path) });
    button.append(...written(match.state, path.length, path.slice(-1), leads), gain ? `+${gain}` : "");
    this.#buttons.set(path, button);
    return [button, ...comment];
  }

  /**
   * One question at a time, however large the tree.
   * @param {string[]} lines
   */
  async #askForGains(lines) {
    const unknown = lines.filter((leaf) => !this.#gains.has(leaf));
    if (this.#isAsking || !unknown.length) return;
    this.#isAsking = true;
    try {
      for (const leaf of unknown) this.#gains.set(leaf, (await this.#review.line.judge(leaf)).gains);
    } catch {
      // The moves can be read without their captures, and the next change asks again.
      return;
    } finally {
      this.#isAsking = false;
    }
    this.draw();
  }
}
