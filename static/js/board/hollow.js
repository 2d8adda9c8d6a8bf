// A pit or a store: the seeds that lie in it, where each came to rest, and the count beside it.

/**
 * Lengths are in cells, as in board.css. A floor is a line with a margin round it.
 * @typedef {{halfLength: number, margin: number, seedsInLayer: number}} Floor
 * @typedef {{along: number, across: number}} Spot
 */

/** @type {Record<"pit" | "store", Floor>} */
const FLOORS = {
  pit: { halfLength: 0, margin: 0.31, seedsInLayer: 11 },
  store: { halfLength: 0.55, margin: 0.37, seedsInLayer: 26 },
};
const SEED_WIDTH = 0.225;
const SPOTS_TRIED = 120;
const COST_OF_OVERLAP = 12;

export class Hollow {
  /** @type {{seed: HTMLElement, spot: Spot}[]} */
  #lying = [];
  #floor;
  #onCount;

  /**
   * @param {"pit" | "store"} kind
   * @param {"button" | "span"} tag
   * @param {(count: number) => void} [onCount]
   */
  constructor(kind, tag, onCount) {
    this.#onCount = onCount;
    this.#floor = FLOORS[kind];
    this.element = part(tag, kind);
    // Inside a form, a button would otherwise submit it.
    if (tag === "button") this.element.setAttribute("type", "button");
    this.bowl = part("span", "bowl");
    this.count = part("span", "count");
    this.element.append(this.bowl, this.count);
  }

  get seeds() {
    return this.#lying.map(({ seed }) => seed);
  }

  /** @param {HTMLElement} seed */
  drop(seed) {
    const inTopLayer = this.#lying.length % this.#floor.seedsInLayer;
    const neighbours = this.#lying.slice(this.#lying.length - inTopLayer).map(({ spot }) => spot);
    const spot = restingSpot(this.#floor, neighbours);
    seed.style.setProperty("--along", spot.along.toFixed(3));
    seed.style.setProperty("--across", spot.across.toFixed(3));
    this.#lying.push({ seed, spot });
    this.bowl.append(seed);
  }

  /** Gives up its seeds, the topmost first. They stay drawn here until dropped elsewhere. */
  scoop() {
    const seeds = this.seeds.reverse();
    this.#lying = [];
    return seeds;
  }

  /**
   * Adds or removes seeds at once, and leaves the others where they lie.
   * @param {number} count
   */
  fillTo(count) {
    for (const { seed } of this.#lying.splice(count)) seed.remove();
    while (this.#lying.length < count) this.drop(newSeed());
    this.showCount(count);
  }

  /** @param {number} count */
  showCount(count) {
    this.count.textContent = String(count);
    this.#onCount?.(count);
  }
}

/**
 * @param {string} tag
 * @param {string} className
 */
export function part(tag, className) {
  return Object.assign(document.createElement(tag), { className });
}

function newSeed() {
  const seed = part("span", "seed");
  seed.style.setProperty("--shade", Math.random().toFixed(2));
  seed.style.setProperty("--girth", Math.random().toFixed(2));
  return seed;
}

/**
 * A seed rolls as near to the middle as its neighbours let it.
 * @param {Floor} floor
 * @param {Spot[]} neighbours
 */
function restingSpot(floor, neighbours) {
  let best = { along: 0, across: 0 };
  let leastCost = Infinity;
  for (let tried = 0; tried < SPOTS_TRIED; tried++) {
    const spot = randomSpot(floor);
    // The first seed stops short of the very middle, or every handful would ring it alike.
    let cost = Math.abs(Math.hypot(spot.along / (1 + floor.halfLength), spot.across) - 0.13);
    for (const { along, across } of neighbours) {
      const distance = Math.hypot(spot.along - along, spot.across - across);
      cost += Math.max(0, SEED_WIDTH - distance) * COST_OF_OVERLAP;
    }
    if (cost < leastCost) [best, leastCost] = [spot, cost];
  }
  return best;
}

/** @param {Floor} floor */
function randomSpot({ halfLength, margin }) {
  const angle = Math.random() * 2 * Math.PI;
  const reach = Math.sqrt(Math.random()) * margin;
  return {
    along: (Math.random() * 2 - 1) * halfLength + reach * Math.cos(angle),
    across: reach * Math.sin(angle),
  };
}
