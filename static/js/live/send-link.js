// Sends a link with a few words: by the share sheet, or by WhatsApp where there is none, as over
// plain HTTP. The markup is templates/live/send_link.html.

import { copyOnClick, openShareSheet } from "../copy.js";

/**
 * @param {HTMLInputElement} field Holds the link.
 * @param {() => string} [ownWords] Words to send in place of the template's, if there are any.
 */
export function setUpSendLink(field, ownWords) {
  const box = /** @type {HTMLElement} */ (field.parentElement);
  const [sheet, whatsApp, copy] = ["sheet", "whatsapp", "copy"].map(
    (way) => /** @type {HTMLElement} */ (box.querySelector(`[data-by=${way}]`)),
  );
  const words = () => ownWords?.() || box.dataset.message;
  sheet.hidden = !navigator.share;
  whatsApp.hidden = !sheet.hidden;
  sheet.addEventListener("click", () => openShareSheet({ text: words(), url: field.value }));
  // Not sooner: the press guard holds back a link whose address has just changed.
  whatsApp.addEventListener("click", () => {
    whatsApp.setAttribute("href", `https://wa.me/?text=${encodeURIComponent(`${words()} ${field.value}`)}`);
  });
  copyOnClick(field, copy, copy);
}
