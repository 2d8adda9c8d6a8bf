// The home page: its board, the form for a new match, and the live games.

import { Board } from "../../board/board.js";
import { byId } from "../../by-id.js";
import { clockName, setUpClockFields } from "./clock-fields.js";
import { keepLive } from "./live-boards.js";

const form = /** @type {HTMLFormElement} */ (byId("new-match"));

/** The closed options say what a click on "Play a friend" or "Play the computer" will give. */
function summarise() {
  const chosen = [...form.querySelectorAll("input")].filter((input) => input.checked);
  const words = chosen.flatMap((input) => input.dataset.words ?? []);
  byId("terms").textContent = [clockName(form), ...words].join(" · ");
}

new Board(byId("welcome-board")).show({ pits: Array(12).fill(4), stores: [0, 0] });
setUpClockFields(form);
form.addEventListener("input", summarise);
// Coming back to the page, a browser restores its fields after the scripts have run.
addEventListener("pageshow", summarise);
// A browser cannot point at a wrong value while the options are closed.
form.addEventListener("invalid", () => form.querySelector("details")?.setAttribute("open", ""), true);
summarise();
keepLive(byId("live"));
