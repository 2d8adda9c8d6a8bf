// A list of games on offer, which the server draws: each is a form whose buttons post to the API.

import { gettext } from "../i18n.js";

const PATIENCE_MS = 8000;
const NOTICE_MS = 6000;

/**
 * Gives up on a request that a poor connection has swallowed.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export function fetchSoon(address, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  return fetch(address, { ...options, signal: patience.signal });
}

/**
 * Renews the list while the tab is in view, and sends its answers.
 * @param {HTMLElement} list
 * @param {HTMLElement} notice Where a refusal is told.
 * @param {number} everyMs
 * @param {() => void} [onChange]
 */
export function keepOffers(list, notice, everyMs, onChange) {
  let isAnswering = false;
  let asked = 0;

  async function renew() {
    if (document.hidden) return;
    const request = ++asked;
    const html = await fetchSoon(String(list.dataset.url))
      .then((reply) => (reply.ok ? reply.text() : null))
      .catch(() => null);
    if (html === null || request < asked - 1) return;
    const wanted = [...new DOMParser().parseFromString(html, "text/html").body.children];
    // Those that stay are not touched, so that they keep the keyboard's focus.
    for (const shown of [...list.children]) {
      if (!wanted.some(({ id }) => id === shown.id)) shown.remove();
    }
    list.append(...wanted.filter(({ id }) => !document.getElementById(id)));
    onChange?.();
  }

  /** @param {string | null} words */
  function tell(words) {
    Object.assign(notice, { textContent: words, hidden: !words });
    if (words) setTimeout(() => tell(null), NOTICE_MS);
    onChange?.();
  }

  // Not "submit": before 15.4, Safari does not say which button was pressed.
  list.addEventListener("click", async (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button?.form) return;
    event.preventDefault();
    if (isAnswering) return;
    isAnswering = true;
    try {
      const address = button.getAttribute("formaction") ?? button.form.action;
      const reply = await fetchSoon(address, { method: "POST", body: new FormData(button.form) });
      const { game, message } = await reply.json();
      if (game) return location.assign(`/games/${game}`);
      tell(message ?? null);
      await renew();
    } catch {
      tell(gettext("That did not reach the server. Try again in a moment."));
    } finally {
      isAnswering = false;
    }
  });

  setInterval(renew, everyMs);
  document.addEventListener("visibilitychange", renew);
  renew();
}
