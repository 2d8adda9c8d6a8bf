// A game in a list: its tile, live or replayed, and the line under it. It knows when it must stay.

import { headline } from "../live/narration.js";
import { subscribe } from "../updates/updates.js";
import { Replay } from "./replay.js";
import { Tile } from "./tile.js";

/** @import { State } from "../socket.js" */

const READING_THE_RESULT_MS = 8000;

export class Card {
  /** Pressed or focused. Nothing takes it away until the viewer asks for the next game. */
  isTouched = false;
  /** It has ended, and its result has been shown for long enough. */
  isOver = false;
  /** Its players have unlisted it. */
  isWithdrawn = false;
  /** @type {Replay | null} */
  replay = null;
  #timer = 0;
  #tile;
  #onChange;
  #unsubscribe;

  /**
   * @param {HTMLElement} element As templates/watch/card.html draws it.
   * @param {() => void} onChange
   */
  constructor(element, onChange) {
    this.element = element;
    this.id = idOf(element);
    this.isReplay = element.hasAttribute("data-replay");
    /** As the server wrote them, to tell when a player has taken another name. */
    this.words = element.textContent;
    this.#onChange = onChange;
    this.#tile = new Tile(/** @type {HTMLElement} */ (element.querySelector(".tile")));
    this.#unsubscribe = subscribe(`board:${this.id}`, (/** @type {State} */ state) => {
      // The computer's game against itself is an import, and those are always private.
      this.isWithdrawn = state.private && state.origin !== "import";
      if (this.isReplay) this.replay ??= new Replay(state, (step) => this.#show(step));
      else this.#show(state);
      onChange();
    });
    for (const type of ["click", "auxclick", "contextmenu", "focusin"]) {
      element.addEventListener(type, () => (this.isTouched = true));
    }
  }

  get state() {
    return this.#tile.state;
  }

  get hasEnded() {
    return Boolean(this.state && this.state.status !== "playing");
  }

  destroy() {
    this.#unsubscribe();
    this.replay?.stop();
    this.#tile.destroy();
    clearTimeout(this.#timer);
  }

  /** @param {State} state */
  #show(state) {
    this.#tile.show(state);
    if (!this.hasEnded || this.#timer) return;
    this.element.classList.add("live-game--ended");
    const label = /** @type {HTMLElement} */ (this.element.querySelector(".live-game__label"));
    label.textContent = headline(state, null);
    this.#timer = setTimeout(() => {
      this.isOver = true;
      this.#onChange();
    }, READING_THE_RESULT_MS);
    this.#onChange();
  }
}

/** @param {Element} card */
export function idOf(card) {
  return card.querySelector(".tile")?.getAttribute("data-game") ?? "";
}
