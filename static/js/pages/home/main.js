// The home page: its board, on which a game can begin, and the best live game under it.

import { Board } from "../../board/board.js";
import { byId } from "../../by-id.js";

const { pits, choices } = JSON.parse(byId("opening").textContent ?? "");
const firstMove = /** @type {HTMLFormElement} */ (byId("first-move"));
const element = byId("welcome-board");
// On a site with no computer, the board is only a picture.
const board = new Board(element, element.matches(".board--playable") ? { onPlay: begin } : {});
const wideScreen = matchMedia("(min-width: 56rem)");

/**
 * A second tap sends the first pit again, which the server takes for a repeat: one game is made.
 * @param {string} letter
 */
function begin(letter) {
  firstMove.pit.value ||= letter;
  board.lift(firstMove.pit.value);
  firstMove.submit();
}

/** A phone has no room for it, and so fetches neither the game nor the scripts that follow it. */
async function showBestGame() {
  const { LiveList } = await import("../../watch/live-list.js");
  new LiveList(byId("live"), byId("live").dataset.url ?? "", { most: 1 });
}

// After Back, Firefox fills in even a hidden field.
firstMove.pit.value = "";
board.show({ pits, stores: [0, 0] });
board.offer(choices);
// On a phone the list opens below the fold, where nothing would seem to have happened.
byId("more-ways").addEventListener("toggle", () => byId("more-ways").scrollIntoView({ block: "nearest" }));
if (wideScreen.matches) showBestGame();
else wideScreen.addEventListener("change", showBestGame, { once: true });
