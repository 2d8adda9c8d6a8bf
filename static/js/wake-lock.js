// Keeps the screen awake for as long as any part of the page has a reason to. Over plain HTTP, and
// in browsers with no wake lock, it does nothing.

/** @type {Set<string>} */
const reasons = new Set();
/** @type {WakeLockSentinel | null} */
let lock = null;
/** Requests and releases take turns, so that two quick calls cannot leave a lock behind. */
let queue = Promise.resolve();

/**
 * @param {string} reason The caller's own name for it, such as "clock".
 * @param {boolean} isHeld
 */
export function holdAwake(reason, isHeld) {
  if (isHeld) reasons.add(reason);
  else reasons.delete(reason);
  update();
}

function update() {
  // A browser refuses when its battery is low, and the screen then sleeps as usual.
  if (navigator.wakeLock) queue = queue.then(requestOrRelease).catch(() => {});
}

async function requestOrRelease() {
  const isWanted = reasons.size > 0 && !document.hidden;
  if (isWanted && (!lock || lock.released)) lock = await navigator.wakeLock.request("screen");
  if (isWanted || !lock) return;
  await lock.release();
  lock = null;
}

// A browser takes the lock away from a page that is hidden.
document.addEventListener("visibilitychange", update);
