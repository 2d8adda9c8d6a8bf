// The one board: for play, spectating, review, diagrams and thumbnails. It knows no rules. It is
// told a position, what the last move did and which pits are on offer, and it acts them out.
//
//   const board = new Board(element, { bottom: "north" });
//   board.show(position);
//   await board.play(nextPosition);

import { Hand } from "./hand.js";
import { Hollow, part } from "./hollow.js";
import { LETTERS, boardLabel, ownerOf, storeLabel } from "./labels.js";

/**
 * @typedef {"south" | "north"} Side
 * @typedef {number[]} Score South's seeds, then North's.
 * @typedef {{pit: number, path: number[]}} Sowing
 * @typedef {Sowing & {captured: number[]}} Move
 * @typedef {{pits: number[], stores: Score, last?: Move | null}} Position
 * @typedef {"empty" | "starves" | "must_feed"} Bar
 *
 * @typedef {object} Choices
 * @property {string} legal
 * @property {number[]} lands Where the last seed of each legal pit falls.
 * @property {Record<string, Score>} ends The legal pits that end the game.
 * @property {Record<string, Bar>} barred
 */

/** @type {Side[]} */
export const SIDES = ["south", "north"];

const PAUSE_BEFORE_CAPTURE_MS = 260;
const PAUSE_BEFORE_SWEEP_MS = 700;
const FIRST_PIT_COLUMN = 2;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {typeof import("./flights.js")} A move does not wait for it: until it has come, seeds jump. */
let flights;
import("./flights.js").then((module) => (flights = module), () => {});

// Without container queries, this is how the stylesheet learns each board's size.
const widths = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const board = /** @type {HTMLElement} */ (target);
    board.style.setProperty("--board-width", `${contentRect.width}px`);
  }
});

export class Board {
  /** How long seeds take to fly: 1 is usual, 0.5 is twice as fast, and 0 is no flight at all. */
  pace = 1;
  /** @type {Position} Where the seeds lie, or will when they have landed. */
  #position = { pits: Array(LETTERS.length).fill(0), stores: [0, 0] };
  /** @type {{pit: number, landing: Promise<unknown>} | null} A sowing that is ahead of that position. */
  #anticipated = null;
  #stores;
  #element;
  #pits;
  #hand;
  #onLand;

  /**
   * @param {HTMLElement} element Give it the class "board" in the markup, to hold its place.
   * @param {object} [options]
   * @param {Side} [options.bottom] Whose row is nearest.
   * @param {boolean} [options.lettered] Whether each pit shows its letter.
   * @param {(letter: string) => void} [options.onPlay] Makes the board playable.
   * @param {(letter: string) => void} [options.onPressOther] For a pit that is not on offer.
   * @param {(what: "sowing" | "capture") => void} [options.onLand] For sounds, in time with seeds.
   * @param {(side: Side, seeds: number) => void} [options.onScore] A store's count, as seeds reach it.
   */
  constructor(element, { bottom = "south", lettered = false, onPlay, onPressOther, onLand, onScore } = {}) {
    this.#stores = SIDES.map((side) => new Hollow("store", "span", (seeds) => onScore?.(side, seeds)));
    this.#onLand = onLand;
    this.#element = element;
    this.#pits = [...LETTERS].map((letter) => {
      const pit = new Hollow("pit", onPlay ? "button" : "span");
      pit.count.dataset.letter = letter;
      if (onPlay) pit.element.dataset.pit = letter;
      return pit;
    });
    // Left to the observer, every seed would be styled twice before the first move could be made.
    const width = onPlay && element.getBoundingClientRect().width;
    if (width) element.style.setProperty("--board-width", `${width}px`);
    const face = part("div", "board__face");
    face.append(...[...this.#pits, ...this.#stores].map((hollow) => hollow.element));
    element.replaceChildren(face);
    element.classList.add("board");
    element.classList.toggle("board--lettered", lettered);
    element.classList.toggle("board--playable", Boolean(onPlay));
    element.setAttribute("role", onPlay ? "group" : "img");
    this.#stores.forEach((store, index) => {
      store.element.dataset.store = SIDES[index];
      store.element.setAttribute("role", "img");
    });
    const buttons = this.#pits.map((pit) => pit.element);
    this.#hand = onPlay && new Hand(element, buttons, onPlay, onPressOther);
    widths.observe(element);
    this.face(bottom);
  }

  /**
   * Turns the board so that a side's row is nearest.
   * @param {Side} bottom
   */
  face(bottom) {
    this.#pits.forEach(({ element }, pit) => {
      const isNear = ownerOf(pit) === bottom;
      const place = isNear ? pit % 6 : 5 - (pit % 6);
      element.dataset.row = isNear ? "near" : "far";
      element.style.setProperty("--column", String(FIRST_PIT_COLUMN + place));
    });
    this.#stores.forEach(({ element }, index) => {
      element.dataset.row = SIDES[index] === bottom ? "near" : "far";
    });
    this.show(this.#position);
  }

  /**
   * Shows a position at once, cutting short whatever was being acted out.
   * @param {Position} position
   */
  show(position) {
    this.#anticipated = null;
    this.lift(null);
    for (const animation of this.#element.getAnimations({ subtree: true })) animation.cancel();
    this.#pits.forEach((pit, index) => pit.fillTo(position.pits[index]));
    this.#stores.forEach((store, index) => store.fillTo(position.stores[index]));
    this.#declare(position);
    this.#mark(position.last);
  }

  /**
   * Sows a pit before the move's outcome is known. If play() is then given that move, it goes on
   * from there.
   * @param {Sowing | null} sowing Null puts the seeds back.
   */
  anticipate(sowing) {
    if (sowing?.pit === this.#anticipated?.pit) return;
    this.show(this.#position);
    if (sowing) this.#anticipated = { pit: sowing.pit, landing: this.#sow(sowing) };
    // It may be cut short before play() has come to wait for it.
    this.#anticipated?.landing.catch(() => {});
  }

  /**
   * Acts out the move that leads from the position shown to this one.
   * @param {Position} position
   * @returns {Promise<boolean>} False if it was cut short.
   */
  play(position) {
    const move = position.last;
    const landing = move?.pit === this.#anticipated?.pit && this.#anticipated?.landing;
    this.#anticipated = null;
    if (move && !this.#isAnimated) {
      if (move.captured.length) this.#onLand?.("capture");
      else if (!landing) this.#onLand?.("sowing");
    }
    if (!landing) this.#settle();
    return this.#actOut(position, async () => {
      if (!move) return;
      await (landing || this.#sow(move));
      if (!move.captured.length) return;
      this.#mark(move);
      this.#onLand?.("capture");
      const store = this.#stores[SIDES.indexOf(ownerOf(move.pit))];
      const captured = move.captured.map((pit) => this.#pits[pit]);
      await flights.gather(captured, store, PAUSE_BEFORE_CAPTURE_MS, this.pace);
    });
  }

  /**
   * Acts out each row going to its owner's store.
   * @param {Score} score
   * @returns {Promise<boolean>} False if it was cut short.
   */
  sweep(score) {
    this.#settle();
    return this.#actOut(swept(this.#position, score), () =>
      Promise.all(
        SIDES.map((side, index) => {
          const row = this.#pits.filter((_, pit) => ownerOf(pit) === side);
          return flights.gather(row, this.#stores[index], PAUSE_BEFORE_SWEEP_MS, this.pace);
        }),
      ),
    );
  }

  /**
   * Offers pits to play, on a playable board.
   * @param {Choices | null} choices
   */
  offer(choices) {
    this.#hand?.offer(choices);
  }

  /**
   * Holds a pit's seeds in the air, while the move is on its way to the server.
   * @param {string | null} letter
   */
  lift(letter) {
    this.#flag("data-lifted", letter);
  }

  /**
   * Singles out a pit that has been chosen and is not played yet.
   * @param {string | null} letter
   */
  single(letter) {
    this.#flag("data-chosen", letter);
  }

  /**
   * Pins a word or a number to some pits, in place of any before.
   * @param {Record<string, string | undefined>} notes By letter.
   * @param {string} [best] The pit that stands out.
   */
  annotate(notes, best) {
    this.#pits.forEach(({ count }, pit) => (count.dataset.note = notes[LETTERS[pit]] ?? ""));
    this.#flag("data-best", best ?? null);
  }

  /** Call it before dropping a board from a page that lives on. */
  destroy() {
    widths.unobserve(this.#element);
  }

  get #isAnimated() {
    return Boolean(flights) && this.pace > 0 && !reducedMotion.matches && !document.hidden;
  }

  /** Brings down any seeds that are in the air, before others set out. */
  #settle() {
    if (this.#isAnimated) this.show(this.#position);
  }

  /** @param {Sowing} sowing */
  async #sow({ pit, path }) {
    this.#mark({ pit, path, captured: [] });
    const [from, to] = [this.#pits[pit], path.map((index) => this.#pits[index])];
    const onLand = () => this.#onLand?.("sowing");
    if (this.#isAnimated) return flights.sow(from, to, this.pace, onLand);
    from.fillTo(0);
    for (const hollow of to) hollow.fillTo(hollow.seeds.length + 1);
    onLand();
  }

  /**
   * @param {string} attribute
   * @param {string | null} letter
   */
  #flag(attribute, letter) {
    this.#pits.forEach(({ element }, pit) => element.toggleAttribute(attribute, LETTERS[pit] === letter));
  }

  /**
   * @param {Position} position
   * @param {() => Promise<unknown>} fly
   */
  async #actOut(position, fly) {
    if (this.#isAnimated) {
      this.#declare(position);
      try {
        await fly();
      } catch (error) {
        if (error instanceof DOMException && error.name === "AbortError") return false;
        throw error;
      }
    }
    this.show(position);
    return true;
  }

  /**
   * Screen readers and programs get the outcome at once, without waiting for the seeds.
   * @param {Position} position
   */
  #declare(position) {
    this.#position = position;
    this.#pits.forEach(({ element }, pit) => (element.dataset.seeds = String(position.pits[pit])));
    this.#stores.forEach(({ element }, index) => {
      element.dataset.seeds = String(position.stores[index]);
      element.setAttribute("aria-label", storeLabel(SIDES[index], position.stores[index]));
    });
    this.#element.setAttribute("aria-label", boardLabel(position));
    this.#hand?.label();
  }

  /** @param {Position["last"]} move */
  #mark(move) {
    for (const { element } of this.#pits) delete element.dataset.mark;
    this.#flag("data-last", move ? LETTERS[move.path[move.path.length - 1]] : null);
    if (!move) return;
    for (const pit of move.path) this.#pits[pit].element.dataset.mark = "reached";
    this.#pits[move.pit].element.dataset.mark = "sown";
    for (const pit of move.captured) this.#pits[pit].element.dataset.mark = "captured";
  }
}

/**
 * A final position as it looks after the sweep.
 * @param {Position} position
 * @param {Score} score
 * @returns {Position}
 */
export function swept({ pits, last }, score) {
  return { pits: pits.map(() => 0), stores: score, last };
}
