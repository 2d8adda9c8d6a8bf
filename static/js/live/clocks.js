// The two clocks. They only show the server's time counting down: the server alone judges it.

import { SIDES } from "../board/board.js";
import { byId } from "../by-id.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { announce } from "./page.js";
import { playSound } from "./sounds.js";

/** @import { Control } from "../socket.js" */
/** @import { LiveMatch } from "./live-match.js" */

const [TENTH, SECOND, MINUTE, HOUR, DAY] = [100, 1000, 60_000, 3_600_000, 86_400_000];
const TENTHS_BELOW = 10 * SECOND;

/** @param {LiveMatch} match */
export function setUpClocks(match) {
  const { control } = match.state;
  if (!control) return;
  const low = lowTime(control);
  let isWarned = false;
  let timer = 0;

  function tick() {
    clearTimeout(timer);
    const { clock } = match.state;
    if (!clock) return;
    for (const side of SIDES) {
      const isRunning = clock.running === side;
      const left = Math.max(0, clock[side] - (isRunning ? Math.max(0, Date.now() - match.toldAt) : 0));
      const face = byId(`clock-${side}`);
      face.textContent = control?.days ? inDays(left) : inMinutes(left);
      face.toggleAttribute("data-running", isRunning);
      face.toggleAttribute("data-low", left < low);
      if (!isRunning) continue;
      if (match.isOurTurn) warn(left);
      // Waking just as the face is due to change makes every second as long as the last.
      if (left) timer = setTimeout(tick, (left % (left > TENTHS_BELOW ? SECOND : TENTH)) + 1);
    }
  }

  /** An increment that hovers round the mark must not warn at every move. */
  function warn(/** @type {number} */ left) {
    if (left > 1.5 * low) isWarned = false;
    if (left >= low || isWarned) return;
    isWarned = true;
    playSound("low");
    announce([gettext("Your time is running low.")]);
  }

  match.on("state", tick);
  document.addEventListener("visibilitychange", tick);
  tick();
}

/** @param {Control} control */
function lowTime({ days, initial = 0 }) {
  if (days) return HOUR;
  const start = initial * SECOND;
  return Math.min(start / 2, MINUTE, Math.max(10 * SECOND, start / 8));
}

/** @param {number} time */
function inMinutes(time) {
  const [hours, minutes, seconds, tenths] = [
    time / HOUR,
    (time % HOUR) / MINUTE,
    (time % MINUTE) / SECOND,
    (time % SECOND) / TENTH,
  ].map(Math.floor);
  /** @param {number} count */
  const two = (count) => String(count).padStart(2, "0");
  if (hours) return `${hours}:${two(minutes)}:${two(seconds)}`;
  return `${minutes}:${two(seconds)}${time < TENTHS_BELOW ? `.${tenths}` : ""}`;
}

/** @param {number} time */
export function inDays(time) {
  if (time < HOUR) return inMinutes(time);
  const [days, hours, minutes] = [time / DAY, (time % DAY) / HOUR, (time % HOUR) / MINUTE].map(
    Math.floor,
  );
  let text = gettext("%(hours)s h %(minutes)s min");
  if (days && hours) text = gettext("%(days)s d %(hours)s h");
  else if (days) text = ngettext("%(days)s day", "%(days)s days", days);
  return interpolate(text, { days, hours, minutes });
}
