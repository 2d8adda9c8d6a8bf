// The page's one socket for updates. games/updates/topics.py says what a topic is.

import { LastingSocket } from "../socket.js";

/** @typedef {(frame: any) => unknown} Callback */

const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 30_000;
const RESEND_AFTER_MS = 5000;

/** @type {Map<string, {callbacks: Set<Callback>, latest?: object}>} */
const topics = new Map();
/** @type {HTMLElement[]} */
const offlineNotices = [];
/** @type {LastingSocket<any> | undefined} */
let socket;
let isSendDue = false;
let resending = 0;

/**
 * Calls back once the subscription has begun, at each change, and after each reconnection. A
 * `board:ID` gets its match's state, and any other topic a hint: `{topic, details}`.
 * @param {string} topic
 * @param {Callback} callback
 * @returns {() => void} Unsubscribes.
 */
export function subscribe(topic, callback) {
  const entry = topics.get(topic) ?? { callbacks: new Set() };
  topics.set(topic, entry);
  entry.callbacks.add(callback);
  if (entry.latest) queueMicrotask(() => entry.callbacks.has(callback) && callback(entry.latest));
  socket ??= new LastingSocket("/ws/updates", "ping", { onFrame, onConnection });
  sendTopicsSoon();
  return () => {
    entry.callbacks.delete(callback);
    sendTopicsSoon();
  };
}

/**
 * Fetches afresh whenever a topic changes: one fetch at a time, and again if it fails.
 * @param {string} topic
 * @param {() => Promise<unknown>} renew
 * @param {{whileHidden?: boolean}} [options] Otherwise a hidden tab waits until it is looked at.
 * @returns {() => void} Fetches afresh now.
 */
export function keepFresh(topic, renew, { whileHidden = false } = {}) {
  let isStale = false;
  let isRenewing = false;
  let failures = 0;
  let retry = 0;

  async function catchUp() {
    if (!isStale || isRenewing || (document.hidden && !whileHidden)) return;
    clearTimeout(retry);
    [isStale, isRenewing] = [false, true];
    const hasFailed = await renew().then(() => false, () => true);
    isRenewing = false;
    failures = hasFailed ? failures + 1 : 0;
    if (hasFailed) retry = setTimeout(refresh, Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * failures));
    else catchUp();
  }

  function refresh() {
    isStale = true;
    catchUp();
  }

  subscribe(topic, refresh);
  document.addEventListener("visibilitychange", catchUp);
  return refresh;
}

/** @param {HTMLElement} notice Is shown while the socket is down. */
export function showWhileOffline(notice) {
  offlineNotices.push(notice);
}

/** All the changes of one moment make one message. */
function sendTopicsSoon() {
  if (isSendDue) return;
  isSendDue = true;
  queueMicrotask(() => {
    isSendDue = false;
    for (const [topic, { callbacks }] of topics) if (!callbacks.size) topics.delete(topic);
    socket?.send({ type: "subscribe", topics: [...topics.keys()] });
  });
}

/** @param {boolean} isOnline */
function onConnection(isOnline) {
  for (const notice of offlineNotices) notice.hidden = isOnline;
}

/** @param {{type: string, topic?: string, id?: string, code?: string}} frame */
function onFrame(frame) {
  // The server pings to greet, and to ask whether the page is awake. The topics answer both.
  if (frame.type === "ping") return sendTopicsSoon();
  // While the database is away, a board is refused. All that were refused share one retry.
  if (frame.code === "unavailable") {
    clearTimeout(resending);
    resending = setTimeout(sendTopicsSoon, RESEND_AFTER_MS);
  }
  const entry = topics.get(frame.type === "state" ? `board:${frame.id}` : (frame.topic ?? ""));
  if (!entry) return;
  entry.latest = frame;
  for (const callback of [...entry.callbacks]) callback(frame);
}
