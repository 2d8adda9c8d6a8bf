// The chart of who was ahead, with the turning points on it.

import { SIDES } from "../../board/board.js";
import { byId } from "../../by-id.js";
import { Chart } from "../../chart/chart.js";
import { gettext, interpolate } from "../../i18n.js";
import { apologise, moveName } from "../../live/move-list.js";
import { playerName } from "../../live/narration.js";
import { signOf } from "./marks.js";

/** @import { Side } from "../../board/board.js" */
/** @import { Figure } from "../../chart/chart.js" */
/** @import { LiveMatch } from "../../live/live-match.js" */
/** @import { State } from "../../socket.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Story } from "./main.js" */

/** Below this chance, neither player is called ahead. */
const AHEAD = 0.55;

/**
 * @param {Story} story
 * @returns {(analysis: Analysis) => void} Draws as much as an analysis has found.
 */
export function setUpChances({ match, table, visit }) {
  const element = byId("chances");
  const chart = new Chart(element, (step) => visit(step).catch(apologise));
  table.follow(() => chart.point(table.timeline.ply));
  return (analysis) => {
    // Version 0.1.0 stored no chances, and a game of no moves has nothing to draw.
    if (!analysis.verdicts.length || analysis.chance === null) return;
    chart.draw(figure(match, analysis));
    element.hidden = false;
  };
}

/**
 * @param {LiveMatch} match
 * @param {Analysis} analysis
 * @returns {Figure}
 */
function figure({ state, seat }, analysis) {
  const { verdicts, turning_points } = analysis;
  const chances = [analysis, ...verdicts].map(({ chance }) => chance ?? 0.5);
  // Up is good for whoever reads it.
  const sides = seat === "north" ? [...SIDES].reverse() : SIDES;
  const heights = chances.map((chance) => (seat === "north" ? 0.5 - chance : chance - 0.5));
  return {
    label: gettext("Who was ahead, move by move"),
    isDuel: true,
    series: sides.map((side, place) => ({
      name: interpolate(gettext("%(name)s ahead"), { name: playerName(state, side) }),
      shape: "area",
      values: heights.map((height) => (place ? Math.min : Math.max)(0, height)),
    })),
    marks: turning_points.map(({ ply }) => ({
      index: ply,
      value: heights[ply],
      element: signOf(verdicts[ply - 1].grade ?? "slip"),
    })),
    least: -0.5,
    most: 0.5,
    ticks: [{ value: 0, label: "" }],
    describe: (step) => `${stepName(state, step)}. ${outlook(state, chances[step])}`,
  };
}

/**
 * @param {State} state
 * @param {number} chance South's.
 */
function outlook(state, chance) {
  /** @type {[Side, number]} */
  const [side, own] = chance > 0.5 ? ["south", chance] : ["north", 1 - chance];
  if (own < AHEAD) return gettext("About even");
  const percent = own.toLocaleString(document.documentElement.lang, { style: "percent" });
  return interpolate(gettext("%(name)s: %(percent)s to win"), { name: playerName(state, side), percent });
}

/**
 * @param {State} state
 * @param {number} step
 */
export function stepName(state, step) {
  if (step === 0) return gettext("The start");
  return interpolate(gettext("Move %(move)s"), { move: moveName(state, step) });
}
