// The invite card: who it is from, and the ways to send it.

import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { ask, reasonOf } from "../requests.js";
import { setUpSendLink } from "./send-link.js";

/** @import { LiveMatch } from "./live-match.js" */

/** A friend may scan the QR code while the name's field still has the focus. */
const SAVE_AFTER_MS = 1000;

/** @param {LiveMatch} match */
export function setUpInvite(match) {
  const field = /** @type {HTMLInputElement | null} */ (document.getElementById("host-name"));
  if (field) keepName(field, match);
  setUpSendLink(/** @type {HTMLInputElement} */ (byId("link")), () => {
    const name = field?.value.trim();
    return name ? interpolate(gettext("%(name)s invites you to play Oware. Open the link to join:"), { name }) : "";
  });
  // On a small screen the QR code waits for whoever cannot send the link.
  document.getElementById("code")?.addEventListener("submit", () => {
    byId("invite-scan").classList.add("is-wanted");
    byId("invite-scan").scrollIntoView();
  });
}

/**
 * Saves whatever is typed, with no button to press.
 * @param {HTMLInputElement} field
 * @param {LiveMatch} match
 */
function keepName(field, match) {
  let [saved, isSaving, timer] = ["", false, 0];

  // One request at a time, so that an earlier name cannot overtake a later one.
  async function save() {
    clearTimeout(timer);
    const name = field.value.trim();
    if (isSaving || !name) return;
    if (name === saved) return showFault("");
    isSaving = true;
    try {
      await ask("/api/me", { name }, { keepalive: true });
      field.placeholder = saved = name;
      showFault("");
    } catch (error) {
      showFault(reasonOf(error));
    }
    isSaving = false;
    if (field.value.trim() !== name) save();
  }

  /** @param {string} words */
  function showFault(words) {
    byId("host-fault").textContent = words;
    field.setAttribute("aria-invalid", String(Boolean(words)));
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  });
  field.addEventListener("blur", save);
  byId("host-form").addEventListener("submit", (event) => {
    event.preventDefault();
    field.blur();
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  match.on("connection", (isOnline) => isOnline && save());
  // On a slow link, the name is typed before this script arrives.
  save();
}
