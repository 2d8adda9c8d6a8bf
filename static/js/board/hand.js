// The player's hand over a playable board: which pits are on offer, what pointing at one shows,
// and what pressing it does. Mouse, touch and keyboard all come through here.

import { part } from "./hollow.js";
import {
  LETTERS,
  barHint,
  endingHint,
  landingLabel,
  ownerOf,
  pitName,
  seedCount,
} from "./labels.js";

/** @import { Choices } from "./board.js" */

const LONG_PRESS_MS = 450;

/** @type {Choices} */
const NO_CHOICES = { legal: "", lands: [], ends: {}, barred: {} };

export class Hand {
  #choices = NO_CHOICES;
  #hint = part("p", "board__hint");
  #pits;
  #onPlay;
  #onPressOther;

  /**
   * @param {HTMLElement} board
   * @param {HTMLElement[]} pits
   * @param {(letter: string) => void} onPlay
   * @param {(letter: string) => void} [onPressOther]
   */
  constructor(board, pits, onPlay, onPressOther) {
    this.#pits = pits;
    this.#onPlay = onPlay;
    this.#onPressOther = onPressOther;
    // Each pit's label already says it.
    this.#hint.setAttribute("aria-hidden", "true");
    board.append(this.#hint);
    pits.forEach((_, pit) => this.#listenTo(pit));
  }

  /** @param {Choices | null} choices */
  offer(choices) {
    // A state that changes only a name must not take a hint from under the pointer.
    if (choices?.legal !== this.#choices.legal) this.#preview(null);
    this.#choices = choices ?? NO_CHOICES;
    const { legal, ends, barred } = this.#choices;
    this.#pits.forEach((button, pit) => {
      const letter = LETTERS[pit];
      button.toggleAttribute("data-legal", legal.includes(letter));
      button.toggleAttribute("data-ends", letter in ends);
      button.toggleAttribute("data-barred", letter in barred && barred[letter] !== "empty");
    });
    this.label();
  }

  /** Brings each button's name, and whether Tab stops at it, up to date. */
  label() {
    this.#pits.forEach((button, pit) => {
      const landing = this.#landingOf(pit);
      const words = [
        `${pitName(pit)}: ${seedCount(Number(button.dataset.seeds))}.`,
        landing === undefined ? "" : landingLabel(landing),
        this.#hintAbout(pit),
      ];
      button.setAttribute("aria-label", words.filter(Boolean).join(" "));
      button.tabIndex = button.dataset.row === "near" || landing !== undefined ? 0 : -1;
    });
  }

  /** @param {number} pit */
  #listenTo(pit) {
    const button = this.#pits[pit];
    let touchedAt = Infinity;
    let wasLongPress = false;
    button.addEventListener("pointerenter", () => this.#preview(pit));
    button.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger leaves as it lifts, before the hint about a barred pit could be read.
      if (pointerType === "mouse" || this.#landingOf(pit) !== undefined) this.#preview(null);
    });
    button.addEventListener("focus", () => this.#preview(pit));
    button.addEventListener("blur", () => {
      if (button.hasAttribute("data-previewed")) this.#preview(null);
    });
    button.addEventListener("pointerdown", ({ pointerType, timeStamp }) => {
      touchedAt = pointerType === "mouse" ? Infinity : timeStamp;
    });
    button.addEventListener("pointerup", ({ timeStamp }) => {
      wasLongPress = timeStamp - touchedAt > LONG_PRESS_MS;
    });
    button.addEventListener("keydown", () => (wasLongPress = false));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("click", () => {
      const isOnOffer = this.#landingOf(pit) !== undefined;
      if (!isOnOffer || wasLongPress) this.#preview(pit);
      // A long press only asks what the move would do.
      if (!wasLongPress) (isOnOffer ? this.#onPlay : this.#onPressOther)?.(LETTERS[pit]);
    });
  }

  /** @param {number | null} pit */
  #preview(pit) {
    const landing = pit === null ? undefined : this.#landingOf(pit);
    this.#pits.forEach((button, index) => {
      button.toggleAttribute("data-previewed", index === pit);
      button.toggleAttribute("data-landing", index === landing);
    });
    this.#hint.textContent = pit === null ? "" : this.#hintAbout(pit);
  }

  /**
   * @param {number} pit
   * @returns {number | undefined} Nothing, for a pit that may not be played.
   */
  #landingOf(pit) {
    return this.#choices.lands[this.#choices.legal.indexOf(LETTERS[pit])];
  }

  /** @param {number} pit */
  #hintAbout(pit) {
    const { ends, barred } = this.#choices;
    const letter = LETTERS[pit];
    if (letter in ends) return endingHint(ownerOf(pit), ends[letter]);
    return letter in barred ? barHint(barred[letter]) : "";
  }
}
