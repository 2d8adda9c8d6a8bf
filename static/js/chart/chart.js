// A chart of numbers in a row, such as the moves of a game, with a cursor that a pointer, the keys
// and a screen reader can move. Each series is one path, so thousands of points cost little.
// With it goes css/chart.css.
//
//   const chart = new Chart(element, (index) => chart.point(index));
//   chart.draw({ label, series: [{ name, values }], least: 0, most: 48, ticks, describe });

import { part } from "../board/hollow.js";

/**
 * @typedef {object} Series The first is drawn solid and the second broken, as the legend shows.
 * @property {string} name
 * @property {number[]} values
 * @property {keyof SHAPES} [shape]
 *
 * @typedef {object} Figure
 * @property {string} label
 * @property {Series[]} series All of one length.
 * @property {boolean} [isDuel] One series rises and one hangs. Each is named in its half, with no axis.
 * @property {{index: number, value: number, element: HTMLElement}[]} [marks] Pinned to points of note.
 * @property {number} least
 * @property {number} most
 * @property {{value: number, label: string}[]} ticks
 * @property {(index: number) => string} describe A point in words, to be shown and read out.
 */

/** Each draws its values at x = index and y = -value. */
const SHAPES = {
  /** @param {number[]} values */
  line: (values) => `M${values.map((value, index) => `${index} ${-value}`).join("L")}`,
  /** @param {number[]} values */
  area: (values) => `M0 0${values.map((value, index) => `L${index} ${-value}`).join("")}V0z`,
  /** @param {number[]} values */
  bars: (values) =>
    values.map((value, index) => (value ? `M${index - 0.4} 0V${-value}h.8V0z` : "")).join(""),
};

const FILLED = ["area", "bars"];

export class Chart {
  /** @type {Figure | null} */
  #figure = null;
  #index = 0;
  #plot = part("div", "chart__plot");
  #cursor = part("span", "chart__cursor");
  #legend = part("p", "chart__legend");
  #reading = part("p", "chart__reading");
  #element;
  #onPick;

  /**
   * @param {HTMLElement} element
   * @param {(index: number) => void} onPick The cursor moves only when told to, by point().
   */
  constructor(element, onPick) {
    this.#element = element;
    this.#onPick = onPick;
    const plot = this.#plot;
    plot.tabIndex = 0;
    plot.setAttribute("role", "slider");
    // The slider says all this itself.
    for (const words of [this.#legend, this.#reading]) words.setAttribute("aria-hidden", "true");
    element.classList.add("chart");
    element.replaceChildren(plot, this.#legend, this.#reading);

    plot.addEventListener("pointerdown", ({ pointerId }) => plot.setPointerCapture(pointerId));
    plot.addEventListener("pointermove", (event) => {
      if (plot.hasPointerCapture(event.pointerId)) this.#pick(this.#indexAt(event));
      else this.#read(this.#indexAt(event));
    });
    // Not as it goes down: a finger may have come only to scroll the page.
    plot.addEventListener("pointerup", (event) => this.#pick(this.#indexAt(event)));
    plot.addEventListener("pointerleave", () => this.#read(this.#index));
    plot.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Figure} figure */
  draw(figure) {
    this.#figure = figure;
    const { label, series, isDuel = false, marks = [], least, most, ticks } = figure;
    /** @param {number} value */
    const topOf = (value) => `${(100 * (most - value)) / (most - least)}%`;
    const picture = drawing("svg", {
      viewBox: `-0.5 ${-most} ${this.#count} ${most - least}`,
      preserveAspectRatio: "none",
    });
    series.forEach(({ values, shape = "line" }, place) => {
      picture.append(drawing("path", { d: SHAPES[shape](values), class: strokeOf(shape, place) }));
    });
    const rules = ticks.map(({ value, label }) => {
      const rule = part("span", "chart__tick");
      rule.dataset.label = label;
      rule.style.top = topOf(value);
      return rule;
    });
    const pins = marks.map(({ index, value, element }) => {
      element.classList.add("chart__mark");
      Object.assign(element.style, { left: this.#leftOf(index), top: topOf(value) });
      return element;
    });
    this.#element.classList.toggle("chart--duel", isDuel);
    this.#plot.replaceChildren(...rules, picture, this.#cursor, ...pins);
    this.#plot.setAttribute("aria-label", label);
    this.#plot.setAttribute("aria-valuemin", "0");
    this.#plot.setAttribute("aria-valuemax", String(this.#count - 1));
    this.#legend.replaceChildren(...series.map(legendOf));
    this.point(this.#index);
  }

  /** @param {number} index */
  point(index) {
    this.#index = this.#figure ? this.#within(index) : index;
    if (!this.#figure) return;
    this.#cursor.style.left = this.#leftOf(this.#index);
    this.#plot.setAttribute("aria-valuenow", String(this.#index));
    this.#plot.setAttribute("aria-valuetext", this.#figure.describe(this.#index));
    this.#read(this.#index);
  }

  get #count() {
    return this.#figure?.series[0].values.length ?? 1;
  }

  /** @param {number} index */
  #leftOf(index) {
    return `${(100 * (index + 0.5)) / this.#count}%`;
  }

  /** @param {number} index */
  #within(index) {
    return Math.max(0, Math.min(index, this.#count - 1));
  }

  /** @param {PointerEvent} event */
  #indexAt({ clientX }) {
    const { left, width } = this.#plot.getBoundingClientRect();
    return this.#within(Math.floor(((clientX - left) / width) * this.#count));
  }

  /** @param {number} index */
  #read(index) {
    this.#reading.textContent = this.#figure?.describe(index) ?? "";
  }

  /** @param {number} index */
  #pick(index) {
    this.#onPick(this.#within(index));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const leap = Math.ceil(this.#count / 10);
    const steps = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -leap,
      PageUp: leap,
      Home: -Infinity,
      End: Infinity,
    }[event.key];
    if (!steps || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.#pick(this.#index + steps);
  }
}

/**
 * @param {Series} series
 * @param {number} place
 */
function legendOf({ name, shape = "line" }, place) {
  const sample = drawing("svg", { viewBox: "0 0 24 10" });
  const d = FILLED.includes(shape) ? "M7 1h10v8H7z" : "M0 5h24";
  sample.append(drawing("path", { d, class: strokeOf(shape, place) }));
  const entry = document.createElement("span");
  entry.append(sample, Object.assign(document.createElement("bdi"), { textContent: name }));
  return entry;
}

/**
 * @param {keyof SHAPES} shape
 * @param {number} place
 */
function strokeOf(shape, place) {
  return `chart__${FILLED.includes(shape) ? "bars" : "line"} chart__${place ? "second" : "first"}`;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function drawing(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
