// Opens and closes the menu. It is no <dialog>, which Safari has only from 15.4.

import { byId } from "../by-id.js";
import { shieldBoard } from "./page.js";

/** @import { LiveMatch } from "./live-match.js" */

const [button, menu, sheet] = ["menu-button", "menu", "menu-sheet"].map(byId);

/**
 * @param {boolean} isOpen
 * @param {null} [press] Null if no press closes it, so the finger may be on its way to any entry.
 */
export function showMenu(isOpen, press) {
  const hadFocus = menu.contains(document.activeElement);
  if (!isOpen && !menu.hidden) shieldBoard(press);
  menu.hidden = !isOpen;
  button.setAttribute("aria-expanded", String(isOpen));
  if (isOpen) sheet.focus({ preventScroll: true });
  else if (hadFocus) button.focus({ preventScroll: true });
}

/** @param {LiveMatch} match */
export function setUpMenu(match) {
  // The start and the end of a game must not happen behind it.
  match.on("state", ({ status }) => status !== match.state.status && showMenu(false, null));
  button.addEventListener("click", () => showMenu(menu.hidden));
  for (const id of ["menu-close", "flip"]) byId(id).addEventListener("click", () => showMenu(false));
  // The second half of a double click on the button lands on the backdrop.
  menu.addEventListener("click", ({ target, detail }) => target === menu && detail < 2 && showMenu(false));
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  // The keyboard is never left on something that the menu covers.
  addEventListener("focusin", () => menu.hidden || menu.contains(document.activeElement) || showMenu(false));
}
