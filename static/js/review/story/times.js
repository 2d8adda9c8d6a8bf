// The chart of the time that each move took. A bar leads to its move.

import { SIDES } from "../../board/board.js";
import { byId } from "../../by-id.js";
import { Chart } from "../../chart/chart.js";
import { gettext } from "../../i18n.js";
import { apologise } from "../../live/move-list.js";
import { playerName, turnAt } from "../../live/narration.js";
import { inWords } from "../notes.js";
import { stepName } from "./chances.js";

/** @import { Figure } from "../../chart/chart.js" */
/** @import { State } from "../../socket.js" */
/** @import { Story } from "./main.js" */

/** @param {Story} story */
export function setUpTimes({ match, table, notes, visit }) {
  const chart = new Chart(byId("times"), (step) => visit(step).catch(apologise));
  chart.draw(figure(match.state, notes.times));
  table.follow(() => chart.point(table.timeline.ply));
}

/**
 * South's moves rise and North's hang. Heights go by the square root, so that one long think
 * does not flatten all the rest.
 * @param {State} state
 * @param {number[]} times
 * @returns {Figure}
 */
function figure(state, times) {
  const longest = Math.max(1000, ...times);
  /** @param {number} step */
  const moverOf = (step) => turnAt(state, step - 1);
  return {
    label: gettext("The time that each move took"),
    series: SIDES.map((side) => ({
      name: playerName(state, side),
      shape: "bars",
      values: [0, ...times].map((time, step) =>
        moverOf(step) === side ? Math.sqrt(time / longest) * (side === "south" ? 1 : -1) : 0,
      ),
    })),
    least: -1,
    most: 1,
    ticks: [-1, -0.5, 0, 0.5, 1].map((value) => ({ value, label: inWords(longest * value ** 2) })),
    describe: (step) =>
      step
        ? `${stepName(state, step)}. ${playerName(state, moverOf(step))}: ${inWords(times[step - 1])}`
        : stepName(state, step),
  };
}
