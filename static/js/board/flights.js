// Seeds on the move. Each is put where it belongs first, then flown there by a transform alone,
// so a flight that is cancelled leaves nothing astray and a slow phone has nothing to repaint.

/** @import { Hollow } from "./hollow.js" */
/** @typedef {{x: number, y: number}} Point */

const SLOWEST_STEP_MS = 190;
const LONGEST_SOWING_MS = 1700;
const GATHERING_MS = 430;
const LONGEST_STAGGER_MS = 45;
const HELD = "translateY(-45%) scale(1.2)";

/**
 * Carries a pit's seeds along a path as one handful, which lets one fall into each pit.
 * @param {Hollow} pit
 * @param {Hollow[]} path
 * @param {number} pace
 * @param {() => void} onLand Called as each seed falls.
 */
export function sow(pit, path, pace, onLand) {
  const step = pace * Math.min(SLOWEST_STEP_MS, LONGEST_SOWING_MS / path.length);
  const seeds = pit.scoop();
  const origin = centre(pit.bowl);
  const stops = path.map(({ bowl }) => centre(bowl));
  const routes = seeds.map(centre).map((start, index) => [
    start,
    ...stops.slice(0, index).map(({ x, y }) => ({
      x: x + start.x - origin.x,
      y: y + start.y - origin.y,
    })),
  ]);
  pit.showCount(0);
  return fly(seeds, routes, path, (index) => ({ duration: step * (index + 1) }), onLand);
}

/**
 * Takes every seed of some pits to a store.
 * @param {Hollow[]} pits
 * @param {Hollow} store
 * @param {number} pause Milliseconds in which to see what is about to be taken.
 * @param {number} pace
 */
export async function gather(pits, store, pause, pace) {
  await store.bowl.animate(null, pause * pace).finished;
  const seeds = pits.flatMap((pit) => pit.scoop());
  const routes = seeds.map((seed) => [centre(seed)]);
  const stagger = Math.min(LONGEST_STAGGER_MS, GATHERING_MS / seeds.length);
  for (const pit of pits) pit.showCount(0);
  await fly(seeds, routes, Array(seeds.length).fill(store), (index) => ({
    duration: GATHERING_MS * pace,
    delay: stagger * index * pace,
  }));
}

/**
 * Resolves when the last seed has landed, and rejects if the flights are cancelled.
 * @param {HTMLElement[]} seeds
 * @param {Point[][]} routes The points that each seed passes before it falls.
 * @param {Hollow[]} targets
 * @param {(index: number) => KeyframeAnimationOptions} timing
 * @param {() => void} [onLand]
 */
function fly(seeds, routes, targets, timing, onLand) {
  // All the writes, then all the reads: the page is laid out once, not once for each seed.
  const counts = seeds.map((seed, index) => {
    targets[index].drop(seed);
    return targets[index].seeds.length;
  });
  const ends = seeds.map(centre);
  return Promise.all(
    seeds.map(async (seed, index) => {
      const end = ends[index];
      const held = routes[index].map(({ x, y }) => ({
        transform: `translate(${x - end.x}px, ${y - end.y}px) ${HELD}`,
        easing: "ease-in-out",
      }));
      seed.classList.add("seed--flying");
      try {
        const frames = [...held, { transform: "none" }];
        await seed.animate(frames, { fill: "backwards", ...timing(index) }).finished;
        targets[index].showCount(counts[index]);
        onLand?.();
      } finally {
        if (!seed.getAnimations().length) seed.classList.remove("seed--flying");
      }
    }),
  );
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
