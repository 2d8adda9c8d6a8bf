// Keeps a press from landing on a control that the finger was not aiming at. On a page that imports
// this, a button or a link that has just appeared, moved or changed its meaning ignores the pointer
// for a moment. So does a button marked data-debounce that has just been pressed. Keys always work,
// since the focus stays with its control wherever that goes.

/**
 * A control as it was last seen.
 * @typedef {object} Sighting
 * @property {string} meaning
 * @property {DOMRect} box
 * @property {Animation} [timer] Runs while the control is guarded.
 */

/** Longer than a double tap, and than it takes to notice a change and hold back. */
const GUARD_MS = 550;
/** A control that shifts by no more than this is still under the finger that aimed at it. */
const TOLERANCE_PX = 8;
const CONTROLS = "button, a[href]";
/** Playing and stepping through moves must never wait. */
const EXEMPT = ".board *, .moves *, [data-step]";

let sightings = survey();
/** @type {Set<Element>} The controls that have been guarded since the pointer last went down. */
let guardedDuringPress = new Set();

const observer = new MutationObserver((records) => {
  for (const { target, attributeName } of records) {
    // The page has enabled or disabled the control itself, so mark() must read it again.
    if (attributeName === "aria-disabled") delete (/** @type {HTMLElement} */ (target).dataset.guarded);
  }
  if (records.some(({ target }) => !target.parentElement?.closest(".board, .tile"))) update(true);
});

/** @returns {Map<HTMLElement, Sighting>} The controls that are shown. */
function survey() {
  const shown = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    // What a closed <details> hides still has a box.
    if (control.matches(`${EXEMPT}, details:not([open]) *`)) continue;
    const box = control.getBoundingClientRect();
    if (box.width) shown.set(control, { meaning: meaningOf(control), box });
  }
  return shown;
}

/**
 * The group counts, since the same Accept answers whichever offer is written beside it.
 * @param {Element} control
 */
function meaningOf(control) {
  return [
    control.closest("[id]")?.id,
    control.getAttribute("href") ?? control.textContent,
    control.getAttribute("aria-expanded"),
    control.closest("[role=group]")?.textContent,
  ].join();
}

/** @param {boolean} hasPageChanged False when only the viewer has scrolled or resized it. */
function update(hasPageChanged) {
  const before = sightings;
  sightings = survey();
  const gone = new Set([...before].filter(([control]) => !sightings.has(control)).map(([, old]) => old));
  /** @type {Set<Sighting>} */
  const changed = new Set();
  for (const [control, now] of sightings) {
    // A control that was drawn again just as it was has stood still.
    const old = before.get(control) ?? [...gone].find((other) => isSame(other, now));
    if (old) gone.delete(old);
    now.timer = old?.timer;
    if (!old || !isSame(old, now)) changed.add(now);
  }
  let timer;
  for (const [control, now] of sightings) {
    const isUncovered = [...gone].some(({ box }) => overlap(box, now.box));
    if (hasPageChanged && (changed.has(now) || isUncovered)) now.timer = timer ??= newTimer();
    mark(control, now.timer?.playState === "running");
  }
  for (const control of before.keys()) if (!sightings.has(control)) mark(control, false);
  // These marks are no change to the page.
  observer.takeRecords();
}

/**
 * @param {Sighting} one
 * @param {Sighting} other
 */
function isSame(one, other) {
  const shift = Math.hypot(one.box.x - other.box.x, one.box.y - other.box.y);
  return one.meaning === other.meaning && shift <= TOLERANCE_PX;
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** An animation of nothing starts with the frame that shows the change, and ends even under a fake clock. */
function newTimer() {
  const timer = new Animation(new KeyframeEffect(null, null, GUARD_MS));
  timer.onfinish = () => update(false);
  timer.play();
  return timer;
}

/**
 * While a control is guarded, data-guarded holds the aria-disabled that the page gave it.
 * @param {HTMLElement} control
 * @param {boolean} isGuarded
 */
function mark(control, isGuarded) {
  const own = control.dataset.guarded;
  if (isGuarded) {
    guardedDuringPress.add(control);
    if (own !== undefined) return;
    control.dataset.guarded = control.getAttribute("aria-disabled") ?? "";
    control.setAttribute("aria-disabled", "true");
  } else if (own !== undefined) {
    delete control.dataset.guarded;
    if (own) control.setAttribute("aria-disabled", own);
    else control.removeAttribute("aria-disabled");
  }
}

/** @param {MouseEvent} event */
function screenClick(event) {
  const control = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(CONTROLS));
  const sighting = control && sightings.get(control);
  const isFromPointer = event.detail > 0;
  if (!sighting || !isFromPointer) return;
  if (guardedDuringPress.has(control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if ("debounce" in control.dataset) {
    sighting.timer = newTimer();
    update(false);
  }
}

observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
for (const type of ["scroll", "resize"]) addEventListener(type, () => update(false), true);
addEventListener("pointerdown", () => (guardedDuringPress = new Set(document.querySelectorAll("[data-guarded]"))), true);
addEventListener("click", screenClick, true);
