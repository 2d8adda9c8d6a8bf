// Hands a link to the device: by a button that copies it, over plain HTTP too, or by the share sheet.

import { gettext } from "./i18n.js";

const COPIED_MS = 2500;

/**
 * @param {HTMLInputElement} field Holds the link.
 * @param {HTMLElement} button
 * @param {HTMLElement} label The button's words, which say for a moment how it went.
 */
export function copyOnClick(field, button, label) {
  const usualLabel = label.textContent;
  field.addEventListener("click", () => field.select());
  button.addEventListener("click", async () => {
    const isCopied = await copy(field);
    label.textContent = isCopied ? gettext("Copied") : gettext("Selected: copy it from there");
    setTimeout(() => (label.textContent = usualLabel), COPIED_MS);
  });
}

/** @param {HTMLInputElement} field */
export async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no navigator.clipboard, but the old command still works.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

/** @param {ShareData} message */
export function openShareSheet(message) {
  // Closing the share sheet rejects, and is no fault.
  navigator.share(message).catch(() => {});
}
