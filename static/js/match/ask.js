// Posts to a route of the API, as whoever this browser's session is.

import { gettext } from "../i18n.js";

/**
 * Rejects with an error whose message can be shown: the server's refusal, or that none answered.
 * @param {string} path
 * @param {object} [body]
 */
export async function ask(path, body = {}) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(body),
  }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  throw new Error(reply?.message ?? unreachable());
}

export function unreachable() {
  return gettext("That did not reach the server. Try again in a moment.");
}

/** @param {unknown} error What ask() rejected with. */
export function reasonOf(error) {
  return /** @type {Error} */ (error).message;
}
