// Every request that a page makes of the server, but for its socket.

import { gettext } from "./i18n.js";

const TIMEOUT_MS = 8000;
/** The server itself may wait 8 seconds for a hint. */
const ANSWER_WITHIN_MS = 10_000;
const ATTEMPTS = 3;

/** A signal that gives up on a request which a poor connection has swallowed. */
export function timeout(wait = TIMEOUT_MS) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), wait);
  return controller.signal;
}

/**
 * Reads a route of the API. Rejects if the server refuses, or cannot be reached.
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {AbortSignal} [signal]
 */
export async function fetchJson(path, query, signal) {
  return (await read(query ? `${path}?${new URLSearchParams(query)}` : path, signal)).json();
}

/**
 * Reads markup that the server has drawn. Rejects as fetchJson() does.
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export async function fetchPage(path, signal) {
  return new DOMParser().parseFromString(await (await read(path, signal)).text(), "text/html");
}

/**
 * Posts as whoever this browser's session is, and again if no reply comes: every route that a page
 * asks is harmless to repeat. Rejects with an error whose message can be shown: the server's
 * refusal, or that none answered.
 * @param {string} path
 * @param {object} [body]
 * @param {{keepalive?: boolean}} [how] With `keepalive`, the request outlives its page.
 */
export async function ask(path, body = {}, { keepalive = false } = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const options = { method: "POST", headers, body: JSON.stringify(body), signal: timeout(ANSWER_WITHIN_MS), keepalive };
    const response = await fetch(path, options).catch(() => null);
    const reply = await response?.json().catch(() => null);
    if (response?.ok && reply) return reply;
    if (reply?.message) throw new Error(reply.message);
  }
  throw new Error(unreachable());
}

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

export function unreachable() {
  return gettext("That did not reach the server. Try again in a moment.");
}

/** @param {unknown} error What ask() rejected with. */
export function reasonOf(error) {
  return /** @type {Error} */ (error).message;
}

/**
 * @param {string} address
 * @param {AbortSignal} [signal]
 */
async function read(address, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}
