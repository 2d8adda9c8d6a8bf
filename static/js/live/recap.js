// For a player who comes back, to the page or to its tab: the move that they missed is acted out
// again, and told in words.

import { ownerOf } from "../board/labels.js";
import { moveSummary } from "./narration.js";
import { announce } from "./page.js";
import { noteSeen, seenOf } from "./seen.js";

/** @import { State } from "../socket.js" */
/** @import { LiveMatch } from "./live-match.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {LiveMatch} match
 * @param {Table} table
 */
export function setUpRecap(match, table) {
  const { timeline } = table;
  let seen = seenOf(match).move;
  // The board has shown whatever came by the socket before this script did.
  if (match.state.moves !== match.firstState.moves) note();

  function note() {
    if (document.hidden || !match.opponent || seen === markOf(match.state)) return;
    seen = markOf(match.state);
    noteSeen(match, { move: seen });
  }

  async function recap() {
    const { state, opponent } = match;
    // An old game that is opened in a new browser is no news.
    const isNews = seen !== markOf(state) && (state.status === "playing" || seen !== undefined);
    note();
    if (document.hidden || !isNews || !state.last || ownerOf(state.last.pit) !== opponent) return;
    // Without the position before, there is still the band that marks the sowing.
    if (!timeline.positions[state.ply - 1]) await timeline.loadAll().catch(() => {});
    const before = timeline.positions[state.ply - 1];
    if (!before || match.state.moves !== state.moves || match.pending || !timeline.isAtEnd || table.line) return;
    const words = moveSummary(state, state.last, timeline.gainAt(state.ply) ?? 0);
    table.recap = { words, moves: state.moves };
    timeline.replayLast();
    table.render();
    // A move that came by the socket was announced as it came.
    if (state.moves === match.firstState.moves) announce([words]);
  }

  match.on("state", note);
  document.addEventListener("visibilitychange", recap);
  recap();
}

/**
 * Short, however long the game, and different after a takeback and another move.
 * @param {State} state
 */
function markOf({ ply, moves }) {
  return ply + moves.slice(-2);
}
