// Opens and closes the menu. It is no <dialog>, which Safari has only from 15.4.

import { byId } from "../by-id.js";

/** @import { LiveMatch } from "./live-match.js" */

const DOUBLE_TAP_MS = 500;
const [button, menu, sheet] = ["menu-button", "menu", "menu-sheet"].map(byId);

/** @param {boolean} isOpen */
export function showMenu(isOpen) {
  const hadFocus = menu.contains(document.activeElement);
  if (!isOpen && !menu.hidden) shieldBoard();
  menu.hidden = !isOpen;
  button.setAttribute("aria-expanded", String(isOpen));
  if (isOpen) sheet.focus({ preventScroll: true });
  else if (hadFocus) button.focus({ preventScroll: true });
}

/**
 * Pits never wait for the press guard, and a double tap that closes what lay over them must not
 * sow one. It is timed as the press guard is, by an animation of nothing.
 */
export function shieldBoard() {
  const { style } = byId("board");
  style.pointerEvents = "none";
  const timer = new Animation(new KeyframeEffect(null, null, DOUBLE_TAP_MS));
  timer.onfinish = () => (style.pointerEvents = "");
  timer.play();
}

/** @param {LiveMatch} match */
export function setUpMenu(match) {
  // The start and the end of a game must not happen behind it.
  match.on("state", ({ status }) => status !== match.state.status && showMenu(false));
  button.addEventListener("click", () => showMenu(menu.hidden));
  for (const id of ["menu-close", "flip"]) byId(id).addEventListener("click", () => showMenu(false));
  // The second half of a double click on the button lands on the backdrop.
  menu.addEventListener("click", ({ target, detail }) => target === menu && detail < 2 && showMenu(false));
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  // The keyboard is never left on something that the menu covers.
  addEventListener("focusin", () => menu.hidden || menu.contains(document.activeElement) || showMenu(false));
}
