// The match page's clocks, which warn a player whose time runs low and keep the screen awake.

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { holdAwake } from "../wake-lock.js";
import { lowTime, runClocks } from "./clock-faces.js";
import { announce } from "./page.js";
import { playSound } from "./sounds.js";

/** @import { LiveMatch } from "./live-match.js" */

/** @param {LiveMatch} match */
export function setUpClocks(match) {
  const { control } = match.state;
  if (!control) return;
  const low = lowTime(control);
  let isWarned = false;
  let stop = () => {};

  function restart() {
    // From the start, since a first move may be timed too. Nobody waits at the board for days.
    holdAwake("clock", match.state.status === "playing" && !control?.days);
    stop();
    stop = runClocks((side) => byId(`clock-${side}`), match.state, match.toldAt, warn);
  }

  /** An increment that hovers round the mark must not warn at every move. */
  function warn(/** @type {number} */ left) {
    if (!match.isOurTurn) return;
    if (left > 1.5 * low) isWarned = false;
    if (left >= low || isWarned) return;
    isWarned = true;
    playSound("low");
    announce([gettext("Your time is running low.")]);
  }

  match.on("state", restart);
  document.addEventListener("visibilitychange", restart);
  restart();
}
