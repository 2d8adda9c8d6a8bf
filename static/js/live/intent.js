// What pressing a pit means: a move, a move that waits to be confirmed, or a premove that waits
// for the opponent. One pit at most is held in mind.

import { LETTERS, barHint, ownerOf, pitName } from "../board/labels.js";
import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { announce, keepFocus, showRefusal } from "./page.js";
import { preference } from "./preferences.js";

/** @import { Board } from "../board/board.js" */
/** @import { LiveMatch } from "./live-match.js" */

const DOUBLE_CLICK_MS = 500;

export class Intent {
  /** @type {{pit: string, after: string} | null} With the moves that it was chosen after. */
  #held = null;
  #lastPlayed = { pit: "", at: 0 };
  #match;
  #board;

  /**
   * @param {LiveMatch} match
   * @param {Board} board
   */
  constructor(match, board) {
    this.#match = match;
    this.#board = board;
    match.on("state", () => this.#reconsider());
    byId("intent-play").addEventListener("click", () => this.#held && this.#play(this.#held.pit));
    byId("intent-cancel").addEventListener("click", () => this.cancel());
  }

  /** @param {string} pit */
  press(pit) {
    const { state, seat, mayMove, pending } = this.#match;
    // The move is still on its way, so this press may be a second try and is no premove.
    if (pending) return;
    const isHeld = this.#held?.pit === pit;
    if (mayMove) {
      if (pit in state.barred) showRefusal(barHint(state.barred[pit]));
      else if (isHeld || !preference("confirm")) this.#play(pit);
      else this.#hold(pit);
    } else if (state.status === "playing" && !this.#isSecondClick(pit)) {
      if (isHeld || ownerOf(LETTERS.indexOf(pit)) !== seat) this.cancel();
      else this.#hold(pit);
    }
  }

  cancel() {
    if (!this.#held) return;
    this.#hold(null);
    announce([gettext("Move cancelled.")]);
  }

  /** A double click must not play a pit and then premove it. */
  #isSecondClick(/** @type {string} */ pit) {
    const { pit: played, at } = this.#lastPlayed;
    return pit === played && performance.now() - at < DOUBLE_CLICK_MS;
  }

  #reconsider() {
    if (!this.#held) return;
    const [{ pit, after }, { state, mayMove }] = [this.#held, this.#match];
    if (state.status !== "playing") return this.#hold(null);
    if (state.moves === after) return;
    const isAnswered = mayMove && state.ply === after.length + 1 && state.moves.startsWith(after);
    if (!isAnswered) return this.cancel();
    if (state.legal.includes(pit)) return preference("confirm") ? this.#hold(pit) : this.#play(pit);
    this.#hold(null);
    showRefusal(`${gettext("Your premove was cancelled.")} ${barHint(state.barred[pit])}`);
  }

  /** @param {string} pit */
  #play(pit) {
    this.#lastPlayed = { pit, at: performance.now() };
    this.#hold(null);
    this.#match.move(pit);
  }

  /** @param {string | null} pit */
  #hold(pit) {
    this.#held = pit ? { pit, after: this.#match.state.moves } : null;
    this.#board.single(pit);
    byId("intent").hidden = !pit;
    if (!pit) return keepFocus();
    const { mayMove } = this.#match;
    const text = mayMove ? gettext("Sow %(pit)s?") : gettext("Premove: %(pit)s");
    const words = interpolate(text, { pit: pitName(LETTERS.indexOf(pit)) });
    // The board shows which pit it is, so only a screen reader needs its name.
    byId("intent-words").textContent = mayMove ? gettext("Sow this pit?") : gettext("Your premove is set.");
    byId("intent-play").hidden = !mayMove;
    announce(mayMove ? [words, gettext("Press it again to confirm.")] : [words]);
  }
}
