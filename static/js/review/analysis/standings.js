// The chart of who stood better, with each mistake marked on it.

import { SIDES } from "../../board/board.js";
import { seedCount } from "../../board/labels.js";
import { byId } from "../../by-id.js";
import { Chart } from "../../chart/chart.js";
import { gettext, interpolate } from "../../i18n.js";
import { apologise } from "../../live/move-list.js";
import { playerName } from "../../live/narration.js";
import { stepName } from "../charts.js";

/** @import { Figure } from "../../chart/chart.js" */
/** @import { State } from "../../socket.js" */
/** @import { Review } from "../main.js" */
/** @import { Analysis } from "./main.js" */

const TICKS = [-24, -6, 0, 6, 24];
const LEAST_REACH = 8;

/** A rout at the end must not flatten the few seeds that the game turned on. */
const height = (/** @type {number} */ seeds) => Math.asinh(seeds / 4);

/**
 * @param {Review} review
 * @param {Analysis} analysis
 */
export function setUpStandings({ match, table }, analysis) {
  const chart = new Chart(byId("standings"), (step) => table.goTo(step).catch(apologise));
  chart.draw(figure(match.state, analysis));
  table.follow(() => chart.point(table.timeline.ply));
}

/**
 * @param {State} state
 * @param {Analysis} analysis
 * @returns {Figure}
 */
function figure(state, { standing, verdicts }) {
  const margins = [standing, ...verdicts.map((verdict) => verdict.standing)];
  const reach = Math.max(LEAST_REACH, ...margins.map(Math.abs));
  return {
    label: gettext("Who stood better, move by move"),
    series: SIDES.map((side) => ({
      name: playerName(state, side),
      shape: "area",
      values: margins.map((margin) => height((side === "south" ? Math.max : Math.min)(0, margin))),
    })),
    marks: {
      name: gettext("Mistake"),
      points: verdicts.flatMap(({ mistake, standing }, ply) =>
        mistake ? { index: ply + 1, value: height(standing) } : [],
      ),
    },
    least: -height(reach),
    most: height(reach),
    ticks: TICKS.filter((seeds) => Math.abs(seeds) <= reach).map((seeds) => ({
      value: height(seeds),
      label: seeds ? `+${Math.abs(seeds)}` : "0",
    })),
    describe: (step) => `${stepName(state, step)}. ${outlook(state, margins[step])}`,
  };
}

/**
 * @param {State} state
 * @param {number} margin South's.
 */
function outlook(state, margin) {
  const seeds = Math.round(Math.abs(margin));
  if (!seeds) return gettext("About even");
  const name = playerName(state, margin > 0 ? "south" : "north");
  return interpolate(gettext("%(name)s: %(seeds)s better"), { name, seeds: seedCount(seeds) });
}
