// Tells whoever is not looking what has changed in the game: in words for a screen reader, and
// with a chime when it is their turn or the game is over.

import { gettext, interpolate } from "../i18n.js";
import { headline, moveReport, story } from "./narration.js";
import { announce } from "./page.js";
import { playSound } from "./sounds.js";

/** @import { State } from "../socket.js" */
/** @import { LiveMatch } from "./live-match.js" */

/** @param {LiveMatch} match */
export function setUpAnnouncements(match) {
  /** @param {State} previous */
  function tell(previous) {
    const { state, seat, mayMove } = match;
    if (state.moves === previous.moves && state.status === previous.status) return;
    announce([...movesSince(previous, state), headline(state, seat), ...story(state, mayMove)]);
    if (mayMove && seat !== "both") playSound("turn");
    if (state.result) playSound(seat && state.result.winner === seat ? "win" : "end");
  }

  // The opponent's move is told before whatever it sets off, such as a premove.
  match.on("before_state", tell);
  tell(match.firstState);
}

/**
 * @param {State} previous
 * @param {State} state
 */
function movesSince(previous, state) {
  if (state.moves === previous.moves) return [];
  const takeback = gettext("A move was taken back.");
  if (previous.moves.startsWith(state.moves)) return [takeback];
  const report = moveReport(state, state);
  if (!state.moves.startsWith(previous.moves)) return [takeback, report];
  if (state.ply === previous.ply + 1) return [report];
  return [interpolate(gettext("The game has gone on to move %(ply)s."), { ply: state.ply }), report];
}
