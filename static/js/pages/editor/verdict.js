// Whether a game can start from a position, and if not, what to do about it.

import { readFen } from "../../board/fen.js";
import { judge } from "../../board/judge.js";
import { seedCount, sideName } from "../../board/labels.js";
import { gettext, interpolate } from "../../i18n.js";

/** @import { Judged } from "../../board/judge.js" */

/**
 * @param {string} fen
 * @param {string} rules
 * @param {number} allSeeds
 */
export async function verdictOn(fen, rules, allSeeds) {
  const setup = readFen(fen);
  if (!setup) {
    return fault(gettext("The position's text must be 12 pits, 2 stores and S or N, joined by dashes."));
  }
  const placed = [...setup.pits, ...setup.stores].reduce((sum, seeds) => sum + seeds);
  if (placed !== allSeeds) {
    const text =
      placed < allSeeds
        ? gettext("%(placed)s of %(all)s seeds. Add %(seeds)s to a pit or a store.")
        : gettext("%(placed)s of %(all)s seeds. Take %(seeds)s away.");
    return fault(interpolate(text, { placed, all: allSeeds, seeds: seedCount(Math.abs(allSeeds - placed)) }));
  }
  // With no answer the form may still be sent, and is judged then.
  const judged = await judge(rules, fen).catch(() => null);
  if (judged?.result) return fault(`${gettext("This game is already over.")} ${whyOver(judged)}`);
  const text = gettext("All %(all)s seeds are placed, and %(side)s moves first.");
  return { words: interpolate(text, { all: allSeeds, side: sideName(setup.turn) }), isPlayable: true };
}

/** @param {Judged} judged */
function whyOver({ result, turn }) {
  if (result?.reason === "majority") return gettext("A store holds more than half of the seeds.");
  if (result?.reason === "few_seeds") return gettext("Too few seeds are left in the pits for these rules.");
  return interpolate(gettext("%(side)s has no move to play."), { side: sideName(turn) });
}

/** @param {string} words */
function fault(words) {
  return { words, isPlayable: false };
}
