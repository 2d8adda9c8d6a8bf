// A list of live games that follows the server's, as games start and end. A game keeps its place
// while its result is read, and for good once the viewer has touched it.

import "../press-guard.js";
import { fetchPage, timeout } from "../requests.js";
import { keepFresh } from "../updates/updates.js";
import { Card, idOf } from "./card.js";

// A little longer than the server's own limit, in games/watch/programme.py.
const STALLED_AFTER_MS = 130_000;

export class LiveList {
  /** @type {Card[]} */
  cards = [];
  /** @type {Element[]} The server's list, as it last drew it. */
  #wanted;
  #element;
  #most;
  #onChange;
  #renew;
  #spread;
  #stall = 0;
  #leadsMoves = "";

  /**
   * @param {HTMLElement} element Holds the cards to begin with.
   * @param {string} address Where the server draws the list.
   * @param {object} [options]
   * @param {number} [options.most] How many cards there is room for.
   * @param {(page: Document) => void} [options.onFetch]
   * @param {() => void} [options.onChange]
   */
  constructor(element, address, { most, onFetch, onChange } = {}) {
    this.#element = element;
    this.#most = most;
    this.#onChange = onChange;
    this.#wanted = [...element.children];
    this.#spread = Number(element.dataset.spread ?? 0);
    this.#renew = keepFresh("live", async () => {
      // In a crowd, the pages take turns.
      if (this.#spread) await new Promise((done) => setTimeout(done, Math.random() * this.#spread));
      const url = new URL(address, location.href);
      url.searchParams.set("current", this.cards[0]?.id ?? "");
      const page = await fetchPage(url.href, timeout());
      const list = /** @type {HTMLElement} */ (page.getElementById("live"));
      this.#spread = Number(list.dataset.spread);
      this.#wanted = [...list.children];
      element.className = list.className;
      this.#arrange();
      onFetch?.(page);
    });
    this.#arrange();
  }

  /** Whether a game is here only because it was touched. */
  get isHeld() {
    return this.cards.some((card) => card.isTouched && (card.isOver || !this.#isWanted(card)));
  }

  release() {
    for (const card of this.cards) card.isTouched = false;
    this.#arrange();
  }

  /** @param {Card} card */
  #isWanted(card) {
    // Asked while one replay runs, the server names the one to follow it.
    if (card.isReplay) return Boolean(this.#wanted[0]?.hasAttribute("data-replay"));
    return this.#wanted.some((fresh) => idOf(fresh) === card.id && !fresh.hasAttribute("data-replay"));
  }

  /** @param {Card} card */
  #keepsItsPlace(card) {
    if (card.isTouched) return true;
    if (card.isOver || card.isWithdrawn) return false;
    return card.isReplay ? this.#isWanted(card) : card.hasEnded;
  }

  #arrange() {
    const before = this.cards;
    const kept = before.filter((card) => this.#keepsItsPlace(card));
    const gone = before.filter((card) => card.isWithdrawn || (card.isOver && !card.isReplay));
    // The server's list may be older than what a card has heard since.
    this.#wanted = this.#wanted.filter(
      (fresh) => !gone.some((card) => card.id === idOf(fresh) && card.isReplay === fresh.hasAttribute("data-replay")),
    );
    const cards = this.#wanted
      .filter((fresh) => !kept.some((card) => card.id === idOf(fresh) || fresh.hasAttribute("data-replay")))
      .slice(0, this.#most && this.#most - kept.length)
      .map((fresh) => this.#cardFor(fresh));
    for (const card of kept) cards.splice(before.indexOf(card), 0, card);
    this.cards = cards;

    const dropped = before.filter((card) => !cards.includes(card));
    for (const card of dropped) card.destroy();
    if (dropped.length || cards.some((card, place) => card !== before[place])) this.#draw();
    // Neither an unlisting nor the end of a replay brings a hint.
    if (dropped.some((card) => card.isWithdrawn || (card.isReplay && card.isOver))) this.#renew();
    this.#awaitStall();
    this.#onChange?.();
  }

  /** @param {Element} fresh */
  #cardFor(fresh) {
    const known = this.cards.find((card) => card.id === idOf(fresh) && card.words === fresh.textContent);
    if (known && !known.isOver) return known;
    return new Card(/** @type {HTMLElement} */ (fresh.cloneNode(true)), () => this.#arrange());
  }

  #draw() {
    const focused = this.cards.find((card) => card.element === document.activeElement);
    this.#element.replaceChildren(...this.cards.map((card) => card.element));
    focused?.element.focus({ preventScroll: true });
  }

  /** A game that stalls sends nothing, so after a silence the page asks what else there is. */
  #awaitStall() {
    const [lead] = this.cards;
    const moves = lead ? `${lead.id} ${lead.state?.moves}` : "";
    if (moves === this.#leadsMoves) return;
    this.#leadsMoves = moves;
    clearInterval(this.#stall);
    if (lead) this.#stall = setInterval(this.#renew, STALLED_AFTER_MS);
  }
}
