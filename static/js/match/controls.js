// The buttons that act on a match with no need of the opponent: cancel, abort, resign, rename.

import "../press-guard.js";
import { byId } from "../by-id.js";
import { ask, reasonOf } from "../requests.js";
import { showRefusal } from "./page.js";

/** @import { LiveMatch } from "./live-match.js" */

/** @param {LiveMatch} match */
export function setUpControls(match) {
  // Only a guest has this button.
  const rename = document.getElementById("rename");
  function show() {
    const { seat, state } = match;
    byId("abort").hidden = !seat || state.ply >= 2 || state.origin === "tournament";
    byId("resign").hidden = !seat;
    rename?.toggleAttribute("hidden", !seat || seat === "both");
  }
  const abort = () => match.sendOnce({ type: "abort" });
  document.getElementById("cancel")?.addEventListener("click", abort);
  byId("abort").addEventListener("click", abort);
  unfoldOnDemand("resign", () => match.sendOnce({ type: "resign" }));
  if (rename) unfoldOnDemand("rename", saveName);
  match.on("state", show);
  match.on("seat", show);
  show();
}

/**
 * Makes a button open its form, which closes when it is dismissed or has done its work.
 * @param {string} id
 * @param {() => void | Promise<boolean>} submit Gives false if it failed.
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
    if ((await submit()) !== false) setOpen(false);
  });
}

async function saveName() {
  const field = /** @type {HTMLInputElement} */ (byId("new-name"));
  try {
    field.defaultValue = (await ask("/api/me", { name: field.value })).name;
    return true;
  } catch (error) {
    showRefusal(reasonOf(error));
    return false;
  }
}
