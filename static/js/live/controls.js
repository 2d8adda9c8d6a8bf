// The buttons that act on a match with no need of the opponent: cancel, abort, resign, rename,
// unlist.

import "../press-guard.js";
import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { ask, reasonOf } from "../requests.js";
import { showMenu } from "./menu.js";
import { showRefusal } from "./page.js";

/** @import { LiveMatch } from "./live-match.js" */

/** @param {LiveMatch} match */
export function setUpControls(match) {
  // Only a guest has this button.
  const rename = document.getElementById("rename");
  // Only a listed, unrated match has this one.
  const unlist = document.getElementById("unlist");
  function show() {
    const { seat, state } = match;
    // The computer replies at once, and the row would grow by a button for only that moment.
    byId("abort").hidden = !match.may("abort") || Boolean(state.computer && match.may("takeback"));
    offer(byId("resign"), match.may("resign"));
    const isNameKept = state.status === "playing" && rename?.hasAttribute("data-not-in-play");
    if (rename) offer(rename, Boolean(seat) && seat !== "both" && !isNameKept);
    if (unlist) offer(unlist, Boolean(seat) && !state.private);
    byId("again-private").toggleAttribute("disabled", !state.private);
    for (const words of document.querySelectorAll("[data-if-private]")) {
      words.toggleAttribute("hidden", words.getAttribute("data-if-private") !== String(state.private));
    }
  }
  const abort = () => match.sendOnce({ type: "abort" });
  document.getElementById("cancel")?.addEventListener("click", abort);
  byId("abort").addEventListener("click", abort);
  unfoldOnDemand("resign", () => match.sendOnce({ type: "resign" }));
  if (rename) unfoldOnDemand("rename", saveName);
  if (unlist) unfoldOnDemand("unlist", () => unlistMatch(match.state.id));
  match.on("state", show);
  match.on("seat", show);
  show();
}

/**
 * Shows a button, or hides it along with the form that it may have opened.
 * @param {HTMLElement} button
 * @param {boolean} isOffered
 */
function offer(button, isOffered) {
  button.hidden = !isOffered;
  if (isOffered) return;
  button.setAttribute("aria-expanded", "false");
  byId(`${button.id}-form`).hidden = true;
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
    if ((await submit()) === false) return;
    setOpen(false);
    showMenu(false);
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

/** @param {string} id */
async function unlistMatch(id) {
  try {
    await ask(`/api/games/${id}/unlist`);
    showRefusal(gettext("This game is no longer listed."));
    return true;
  } catch (error) {
    showRefusal(reasonOf(error));
    return false;
  }
}
