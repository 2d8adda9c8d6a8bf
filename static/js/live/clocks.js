// The match page's clocks, which warn a player whose time runs low and keep the screen awake.
// A timed match runs this ahead of features.js, since a player at the board must see their time.

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { holdAwake } from "../wake-lock.js";
import { lowTime, runClocks } from "./clock-faces.js";
import { match, table } from "./main.js";
import { announce } from "./page.js";
import { playSound } from "./sounds.js";

const control = /** @type {import("../socket.js").Control} */ (match.state.control);
const low = lowTime(control);
let isWarned = false;
let stop = () => {};

function restart() {
  // From the start, since a first move may be timed too. Nobody waits at the board for days.
  holdAwake("clock", match.state.status === "playing" && !control.days);
  stop();
  stop = runClocks((side) => byId(`clock-${side}`), { ...match.state, clock: clockShown() }, match.toldAt, warn);
}

/** Whoever looks back sees the clocks as they stood then, unless their own may be running. */
function clockShown() {
  const { state, seat } = match;
  const { timeline, line } = table;
  const staysLive = timeline.isAtEnd || (state.status === "playing" && (seat || line?.moves));
  const then = timeline.clocks[timeline.ply];
  return staysLive || !then ? state.clock : { south: then[0], north: then[1], running: null };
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

document.addEventListener("visibilitychange", restart);
table.follow(restart);
