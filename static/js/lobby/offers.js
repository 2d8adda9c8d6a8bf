// A list of games on offer, which the server draws: each is a form whose buttons post to the API.

import "../press-guard.js";
import { ask, fetchPage, timeout, reasonOf } from "../requests.js";
import { keepFresh } from "../updates/updates.js";

const NOTICE_MS = 6000;

/**
 * Renews the list when its topic changes, and sends its answers.
 * @param {HTMLElement} list
 * @param {HTMLElement} notice Where a refusal is told, or a button's `data-done`.
 * @param {string} topic
 * @param {() => void} [onChange]
 */
export function keepOffers(list, notice, topic, onChange) {
  let isAnswering = false;
  let noticeTimer = 0;

  const renew = keepFresh(topic, async () => {
    const page = await fetchPage(String(list.dataset.url), timeout());
    const wanted = [...page.body.children];
    // Those that stay are not touched, so that they keep the keyboard's focus.
    for (const shown of [...list.children]) {
      if (!wanted.some(({ id }) => id === shown.id)) shown.remove();
    }
    list.append(...wanted.filter(({ id }) => !document.getElementById(id)));
    onChange?.();
  });

  /** @param {string | null} words */
  function tell(words) {
    Object.assign(notice, { textContent: words, hidden: !words });
    clearTimeout(noticeTimer);
    if (words) noticeTimer = setTimeout(() => tell(null), NOTICE_MS);
    onChange?.();
  }

  // Not "submit": before 15.4, Safari does not say which button was pressed.
  list.addEventListener("click", async (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button?.form) return;
    event.preventDefault();
    if (button.type === "button") return swapQuestion(button.form);
    if (isAnswering) return;
    isAnswering = true;
    try {
      const address = button.getAttribute("formaction") ?? button.form.action;
      const { game } = await ask(address);
      if (game) return location.assign(`/games/${game}`);
      tell(button.dataset.done ?? null);
    } catch (error) {
      tell(reasonOf(error));
    } finally {
      isAnswering = false;
    }
    renew();
  });
}

/**
 * Puts the question that an answer needs first in the place of the answers, or takes it back.
 * @param {HTMLFormElement} form
 */
function swapQuestion(form) {
  for (const part of form.querySelectorAll("[data-swaps]")) {
    if (!part.toggleAttribute("hidden")) /** @type {HTMLElement} */ (part.querySelector("[type=button]")).focus();
  }
}
