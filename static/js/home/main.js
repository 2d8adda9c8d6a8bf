// The home page: its board, the form for a new match, and the live games.

import { Board } from "../board/board.js";
import { keepLive } from "./live-boards.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = byId("new-match");

/** The closed options say what a click on "Play a friend" will give. */
function summarise() {
  const chosen = [...form.querySelectorAll("input")].filter((input) => input.checked);
  const words = chosen.flatMap((input) => input.dataset.words ?? []);
  byId("terms").textContent = words.join(" · ");
}

new Board(byId("welcome-board")).show({ pits: Array(12).fill(4), stores: [0, 0] });
form.addEventListener("change", summarise);
summarise();
keepLive(byId("live"));
