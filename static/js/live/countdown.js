// How long strangers must wait for each other: for a first move, and for an opponent who has left.
// These only count down. The server alone judges.

import { byId } from "../by-id.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { inDays } from "./clock-faces.js";
import { playerName } from "./narration.js";
import { announce, keepFocus, writeNamed } from "./page.js";
import { playSound } from "./sounds.js";

/** @import { LiveMatch } from "./live-match.js" */

const SECOND = 1000;
const TIME_TO_COME_BACK = Number(byId("countdown").dataset.timeToComeBack);
/** A reload or a short cut is not worth a countdown. */
const UNREMARKED = 5 * SECOND;
/** How far this page's countdown may be behind the server's. */
const LAG = 2 * SECOND;
const WARNING_BEFORE_LAPSE = 15 * SECOND;

/** @param {LiveMatch} match */
export function setUpCountdown(match) {
  /** @type {number | null} */
  let firstMoveDue = null;
  /** @type {number | null} */
  let opponentLeftAt = null;
  let timer = 0;
  let warningTimer = 0;

  function show() {
    clearTimeout(timer);
    const { state, opponent } = match;
    const mayLeave = firstMoveDue === null && match.may("claim");
    const away = mayLeave && opponentLeftAt !== null ? Date.now() - opponentLeftAt : 0;
    const mayClaim = away >= TIME_TO_COME_BACK;
    let words = "";
    if (firstMoveDue !== null) words = firstMoveWords(match, firstMoveDue - Date.now());
    else if (opponent && away >= UNREMARKED) words = absenceWords(playerName(state, opponent), away);
    if (mayClaim && byId("claim").hidden) announce([words]);
    writeNamed(byId("countdown-words"), words, state);
    byId("countdown").hidden = !words;
    byId("claim").hidden = !mayClaim;
    if (state.status === "playing") timer = setTimeout(show, SECOND / 4);
  }

  function follow() {
    const { first_move_within: within, status, turn } = match.state;
    // The state does not say why a match was aborted, but this page saw the time run out.
    if (status === "aborted" && firstMoveDue !== null && firstMoveDue - Date.now() < LAG) {
      const text = gettext("%(name)s did not make a first move in time.");
      byId("overdue").textContent = interpolate(text, { name: playerName(match.state, turn) });
    }
    firstMoveDue = within === null ? null : match.toldAt + within;
    clearTimeout(warningTimer);
    if (firstMoveDue === null || !match.isOurTurn) delete byId("countdown").dataset.urgent;
    // A timer of its own: in a hidden tab, the chain of them in show() may run only once a minute.
    else warningTimer = setTimeout(warn, firstMoveDue - Date.now() - WARNING_BEFORE_LAPSE);
    show();
  }

  function warn() {
    if ("urgent" in byId("countdown").dataset) return;
    byId("countdown").dataset.urgent = "";
    show();
    playSound("low");
    tellOfFirstMove();
  }

  match.on("state", (previous) => {
    if (match.state === previous) return;
    follow();
    if (match.state.ply !== previous.ply) tellOfFirstMove();
  });
  match.on("presence", noteAbsence);
  byId("claim").addEventListener("click", () => match.sendOnce({ type: "claim" }));

  function noteAbsence() {
    const { presence, opponent } = match;
    if (presence?.after_outage) opponentLeftAt = null;
    opponentLeftAt = presence && opponent && !presence[opponent] ? (opponentLeftAt ?? Date.now()) : null;
    show();
    keepFocus();
  }

  function tellOfFirstMove() {
    if (firstMoveDue !== null && match.isOurTurn) announce([byId("countdown-words").textContent ?? ""]);
  }

  follow();
  noteAbsence();
  tellOfFirstMove();
}

/**
 * @param {LiveMatch} match
 * @param {number} left
 */
function firstMoveWords({ state, isOurTurn }, left) {
  const [own, theirs] =
    state.origin === "tournament"
      ? [gettext("Move within %(time)s, or you forfeit."), gettext("%(name)s must move within %(time)s, or forfeit.")]
      : [
          gettext("Move within %(time)s, or the game is aborted."),
          gettext("%(name)s must move within %(time)s, or the game is aborted."),
        ];
  return interpolate(isOurTurn ? own : theirs, { name: playerName(state, state.turn), time: inWords(left) });
}

/**
 * @param {string} name
 * @param {number} away
 */
function absenceWords(name, away) {
  const left = TIME_TO_COME_BACK - away;
  const text =
    left > 0 ? gettext("%(name)s is away. You can claim the win in %(time)s.") : gettext("%(name)s has left the game.");
  return interpolate(text, { name, time: inWords(left) });
}

/** @param {number} time */
function inWords(time) {
  const count = Math.max(0, Math.ceil(time / SECOND));
  if (count >= 100) return inDays(time);
  return interpolate(ngettext("%(count)s second", "%(count)s seconds", count), { count });
}
