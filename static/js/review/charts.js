// The game as a picture: the two stores, or the time that each move took. A point leads to its move.

import { SIDES } from "../board/board.js";
import { byId } from "../by-id.js";
import { Chart } from "../chart/chart.js";
import { gettext, interpolate } from "../i18n.js";
import { apologise } from "../live/move-list.js";
import { playerName, turnAt } from "../live/narration.js";
import { sweptScore } from "../live/timeline.js";
import { inWords } from "./notes.js";

/** @import { Position } from "../board/board.js" */
/** @import { Figure } from "../chart/chart.js" */
/** @import { State } from "../socket.js" */
/** @import { Review } from "./main.js" */

const SEEDS_TO_A_TICK = 12;

/** @param {Review} review */
export function setUpCharts({ match, table, toolbox, notes }) {
  const { timeline } = table;
  const choice = /** @type {HTMLFormElement} */ (byId("chart-choice"));
  const chart = new Chart(byId("chart"), (step) => table.goTo(step).catch(apologise));

  async function draw() {
    if (toolbox.tool !== "analysis") return;
    await timeline.loadAll();
    const ofTimes = choice.chart.value === "times";
    chart.draw(ofTimes ? times(match.state, notes.times) : stores(match.state, timeline.positions));
    chart.point(timeline.step);
  }

  choice.hidden = !notes.times.length;
  choice.addEventListener("change", () => draw().catch(apologise));
  toolbox.follow(() => draw().catch(apologise));
  table.follow(() => chart.point(timeline.step));
}

/**
 * @param {State} state
 * @param {Position[]} positions
 * @returns {Figure}
 */
function stores(state, positions) {
  const swept = sweptScore(state);
  const scores = [...positions.map(({ stores }) => stores), ...(swept ? [swept] : [])];
  const most = Math.max(2 * SEEDS_TO_A_TICK, ...scores[scores.length - 1]);
  const ticks = Array.from({ length: most / SEEDS_TO_A_TICK + 1 }, (_, tick) => tick * SEEDS_TO_A_TICK);
  const names = SIDES.map((side) => playerName(state, side));
  return {
    label: gettext("Seeds in each store, move by move"),
    series: names.map((name, side) => ({ name, values: scores.map((score) => score[side]), shape: "steps" })),
    least: 0,
    most,
    ticks: ticks.map((value) => ({ value, label: String(value) })),
    describe: (step) =>
      `${stepName(state, step)}. ${names.map((name, side) => `${name}: ${scores[step][side]}`).join(", ")}`,
  };
}

/**
 * South's moves rise and North's hang. Heights go by the square root, so that one long think
 * does not flatten all the rest.
 * @param {State} state
 * @param {number[]} times
 * @returns {Figure}
 */
function times(state, times) {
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

/**
 * @param {State} state
 * @param {number} step
 */
export function stepName({ ply, moves }, step) {
  if (step === 0) return gettext("The start");
  if (step > ply) return gettext("Sweep");
  return interpolate(gettext("Move %(step)s, %(pit)s"), { step, pit: moves[step - 1] });
}
