// Trying other moves: lends the board to a line while a tool that shows it is open, and leads back
// to the game.

import { byId } from "../by-id.js";
import { markCurrent, moveEntry } from "../live/move-list.js";
import { announce, isTyping, keepFocus } from "../live/page.js";
import { Line } from "./line.js";

/** @import { LiveMatch } from "../live/live-match.js" */
/** @import { Table } from "../live/table.js" */
/** @import { Toolbox } from "./toolbox.js" */

/**
 * @param {LiveMatch} match
 * @param {Table} table
 * @param {Toolbox} toolbox
 * @param {string} start The game's first position, as FEN.
 */
export function setUpTrying(match, table, toolbox, start) {
  const line = new Line(match, table, start);
  const list = byId("line-moves");
  let listed = "";

  function show() {
    byId("line").hidden = byId("variation-leave").hidden = !line.moves;
    if (line.end !== listed) {
      listed = line.end;
      list.replaceChildren(...[...line.moves].map((pit, at) => moveEntry(match.state, line.fork + at + 1, pit, !at)));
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
  // A game may be aborted under a spectator's line, or a relayed one reopened by its scorer.
  match.on("state", ({ status }) => status !== match.state.status && match.state.status !== "finished" && toolbox.open(""));
  table.follow(show);
  list.addEventListener("click", (event) => {
    event.preventDefault();
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link) line.goTo(Number(link.hash.slice(1)) - line.fork);
  });
  for (const id of ["line-leave", "variation-leave"]) byId(id).addEventListener("click", backToTheGame);
  addEventListener("keydown", (event) => event.key === "Escape" && !isTyping(event) && line.moves && backToTheGame());
  return line;
}
