// Trying other moves: lends the board to the line while a tool that shows it is open, lists its
// moves, and leads back to the game.

import { sideName } from "../board/labels.js";
import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { markCurrent, moveEntry } from "../live/move-list.js";
import { announce, keepFocus } from "../live/page.js";

/** @import { Review } from "./main.js" */

/** @param {Review} review */
export function setUpTrying({ table, toolbox, line }) {
  const list = byId("line-moves");
  let listed = "";

  function show() {
    if (!table.line) return;
    byId("line").hidden = !line.moves;
    byId("line-hint").hidden = Boolean(line.moves) || toolbox.tool === "analysis";
    byId("line-hint").textContent = line.choices?.result
      ? gettext("The game is over here. Step back to try another move.")
      : interpolate(gettext("Sow a ringed pit to try a move for %(side)s."), {
          side: sideName(line.setup.turn),
        });
    if (line.moves !== listed) {
      listed = line.moves;
      list.replaceChildren(...[...listed].map((pit, index) => moveEntry(line.fork + index + 1, pit)));
    }
    markCurrent(list, line.depth);
  }

  function backToTheGame() {
    line.leave();
    table.render();
    announce(table.standing);
    keepFocus();
  }

  toolbox.follow(() => {
    if (toolbox.sows) line.takeBoard();
    else if (table.line) line.releaseBoard();
  });
  table.follow(show);
  list.addEventListener("click", (event) => {
    event.preventDefault();
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link) line.goTo(Number(link.hash.slice(1)) - line.fork);
  });
  byId("line-leave").addEventListener("click", backToTheGame);
  addEventListener("keydown", ({ key }) => key === "Escape" && line.moves && backToTheGame());
}
