// A pair of clocks, counting down from the server's time. The server alone judges it.

import { SIDES } from "../board/board.js";
import { gettext, interpolate, ngettext } from "../i18n.js";

/** @import { Side } from "../board/board.js" */
/** @import { Control, State } from "../socket.js" */

const [TENTH, SECOND, MINUTE, HOUR, DAY] = [100, 1000, 60_000, 3_600_000, 86_400_000];
const TENTHS_BELOW = 10 * SECOND;

/**
 * @param {(side: Side) => HTMLElement} faceOf
 * @param {State} state
 * @param {number} toldAt When the state arrived.
 * @param {(left: number) => void} [onTick] Is given the running clock's time.
 * @returns {() => void} Stops them.
 */
export function runClocks(faceOf, { clock, control }, toldAt, onTick) {
  let timer = 0;

  function tick() {
    if (!clock || !control) return;
    for (const side of SIDES) {
      const isRunning = clock.running === side;
      const left = Math.max(0, clock[side] - (isRunning ? Math.max(0, Date.now() - toldAt) : 0));
      const face = faceOf(side);
      face.textContent = control.days ? inDays(left) : inMinutes(left);
      face.toggleAttribute("data-running", isRunning);
      face.toggleAttribute("data-low", left < lowTime(control));
      if (!isRunning) continue;
      onTick?.(left);
      // Waking just as the face is due to change makes every second as long as the last.
      if (left) timer = setTimeout(tick, (left % (left > TENTHS_BELOW ? SECOND : TENTH)) + 1);
    }
  }

  tick();
  return () => clearTimeout(timer);
}

/** @param {Control} control */
export function lowTime({ days, initial = 0 }) {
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
