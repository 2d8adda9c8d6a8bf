// The buttons that act on a match other than by moving: pass on the link, cancel, rename, resign.

import { gettext } from "../i18n.js";
import { byId, showRefusal } from "./page.js";

/** @import { LiveMatch } from "./live-match.js" */

const COPIED_MS = 2500;

/** @param {LiveMatch} match */
export function setUpControls(match) {
  /** @param {string} type */
  const send = (type) => match.send({ type }) || refuseOffline();
  if (document.getElementById("link")) setUpInvite();
  document.getElementById("cancel")?.addEventListener("click", () => send("abort"));
  unfoldOnDemand("resign", () => send("resign"));
  unfoldOnDemand("rename", rename);
}

function setUpInvite() {
  const link = /** @type {HTMLInputElement} */ (byId("link"));
  const label = byId("copy-label");
  const usualLabel = label.textContent;
  link.addEventListener("click", () => link.select());
  byId("copy").addEventListener("click", async () => {
    const isCopied = await copy(link);
    if (!isCopied) return showRefusal(gettext("The link is selected: copy it from there."));
    label.textContent = gettext("Copied");
    setTimeout(() => (label.textContent = usualLabel), COPIED_MS);
  });
  if (!navigator.share) return;
  byId("share-fallback").hidden = true;
  byId("share").hidden = false;
  byId("share").addEventListener("click", () => {
    // Closing the share sheet rejects, and is no fault.
    navigator.share({ title: document.title, url: link.value }).catch(() => {});
  });
}

/** @param {HTMLInputElement} field */
async function copy(field) {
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

/**
 * Makes a button open its form, which closes when it is dismissed or has done its work.
 * @param {string} id
 * @param {() => boolean | Promise<boolean>} submit
 */
function unfoldOnDemand(id, submit) {
  const [button, form] = [byId(id), byId(`${id}-form`)];
  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    form.hidden = !isOpen;
    button.setAttribute("aria-expanded", String(isOpen));
    const focused = isOpen ? form.querySelector("input, button") : button;
    if (focused instanceof HTMLElement) focused.focus();
    if (focused instanceof HTMLInputElement) focused.select();
  };
  button.addEventListener("click", () => setOpen(form.hidden));
  form.addEventListener("reset", () => setOpen(false));
  form.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await submit()) setOpen(false);
  });
}

async function rename() {
  const field = /** @type {HTMLInputElement} */ (byId("new-name"));
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  try {
    const response = await fetch("/api/me", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify({ name: field.value }),
    });
    const reply = await response.json();
    if (response.ok) field.defaultValue = reply.name;
    else showRefusal(reply.message);
    return response.ok;
  } catch {
    return refuseOffline();
  }
}

function refuseOffline() {
  showRefusal(gettext("That did not reach the server. Try again in a moment."));
  return false;
}
