// What only a match against the computer has: hints, and the next level after a win.

import { LETTERS, pitName } from "../board/labels.js";
import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { ask, reasonOf } from "../requests.js";
import { announce, showRefusal } from "./page.js";

/** @import { LiveMatch } from "./live-match.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {LiveMatch} match
 * @param {Table} table
 */
export function setUpComputer(match, table) {
  const button = byId("hint");
  /** @type {{pit: string, after: string} | null} With the moves that it was given after. */
  let hint = null;
  let isAsking = false;

  async function askForHint() {
    if (isAsking || !match.mayMove) return;
    const { id, moves } = match.state;
    isAsking = true;
    show();
    try {
      if (hint?.after !== moves) {
        const { pit, ply } = await ask(`/api/games/${id}/hint`);
        hint = ply === moves.length ? { pit, after: moves } : null;
      }
      if (!hint || hint.after !== match.state.moves) return;
      if (!table.timeline.isAtEnd) await table.goTo(Infinity);
      announce([interpolate(gettext("Hint: sow %(pit)s."), { pit: pitName(LETTERS.indexOf(hint.pit)) })]);
    } catch (error) {
      showRefusal(reasonOf(error));
    } finally {
      isAsking = false;
      show();
    }
  }

  function show() {
    const { state, seat, mayMove } = match;
    const pit = mayMove && table.timeline.isAtEnd && hint?.after === state.moves && hint.pit;
    // Once the game is over, the tools for review write on the pits.
    if (!table.line) table.board.annotate(pit ? { [pit]: gettext("Hint") } : {}, pit || "");
    button.hidden = !seat;
    button.setAttribute("aria-disabled", String(isAsking || !mayMove));
    const hasWon = Boolean(seat) && state.result?.winner === seat;
    document.getElementById("next-level")?.toggleAttribute("hidden", !hasWon);
  }

  button.addEventListener("click", askForHint);
  table.follow(show);
}
