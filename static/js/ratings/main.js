// The chart of each rating on a member's profile.

import { Chart } from "../chart/chart.js";
import { gettext, interpolate } from "../i18n.js";

/** @import { Figure } from "../chart/chart.js" */

/** @typedef {[when: number, rating: number, isProvisional: boolean]} Point */

const TICK_STEPS = [10, 25, 50, 100, 250, 500];
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });

for (const element of document.querySelectorAll("[data-career]")) {
  if (!(element instanceof HTMLElement)) continue;
  /** @type {Point[]} */
  const points = JSON.parse(element.textContent ?? "");
  /** @type {Chart} */
  const chart = new Chart(element, (index) => chart.point(index));
  chart.draw(figureOf(element.dataset.career ?? "", points));
  chart.point(points.length - 1);
}

/**
 * @param {string} name
 * @param {Point[]} points
 * @returns {Figure}
 */
function figureOf(name, points) {
  const values = points.map(([, rating]) => rating);
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const step = TICK_STEPS.find((step) => highest - lowest <= 3 * step) ?? 1000;
  const [least, most] = [step * Math.floor(lowest / step), step * (Math.floor(highest / step) + 1)];
  const ticks = Array.from({ length: (most - least) / step + 1 }, (_, tick) => least + tick * step);
  return {
    label: interpolate(gettext("%(name)s rating, game by game"), { name }),
    series: [{ name, values }],
    least,
    most,
    ticks: ticks.map((value) => ({ value, label: String(value) })),
    describe(index) {
      const [when, rating, isProvisional] = points[index];
      const text = isProvisional ? gettext("%(date)s: %(rating)s, provisional") : gettext("%(date)s: %(rating)s");
      return interpolate(text, { date: dates.format(when), rating });
    },
  };
}
