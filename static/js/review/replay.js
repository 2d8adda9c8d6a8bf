// Plays the game through by itself, at a steady pace or at the one that it was played at.

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { apologise } from "../live/move-list.js";

/** @import { Review } from "./main.js" */

const STEADY_PAUSE_MS = 900;
/** templates/review/replay.html says so. A slow game's moves may be days apart. */
const LONGEST_PAUSE_MS = 20_000;

/** @param {Review} review */
export function setUpReplay({ table, toolbox, notes: { times } }) {
  const { timeline } = table;
  const choice = /** @type {HTMLFormElement} */ (byId("replay-pace"));
  /** @type {{step: number, timer: number} | null} Where the replay has got to, while it runs. */
  let run = null;

  /** @param {number} step */
  async function playFrom(step) {
    clearTimeout(run?.timer);
    const thisRun = (run = { step, timer: 0 });
    label();
    try {
      await timeline.loadAll();
      if (run === thisRun) await table.goTo(step);
    } catch {
      stop();
      apologise();
    }
    const realTime = choice.pace.value === "real" ? times[step] : undefined;
    if (realTime === undefined) await timeline.landed;
    if (run !== thisRun) return;
    if (timeline.isAtEnd) return stop();
    const pause = Math.min(realTime ?? STEADY_PAUSE_MS, LONGEST_PAUSE_MS);
    run.timer = setTimeout(() => playFrom(step + 1), pause);
  }

  function stop() {
    clearTimeout(run?.timer);
    run = null;
    label();
  }

  function label() {
    byId("replay-words").textContent = run ? gettext("Pause") : gettext("Play");
    byId("replay-icon").setAttribute("href", run ? "#icon-pause" : "#icon-play");
  }

  choice.hidden = !times.length;
  choice.addEventListener("change", () => run && playFrom(run.step));
  byId("replay").addEventListener("click", () =>
    run ? stop() : playFrom(timeline.isAtEnd ? 0 : timeline.step),
  );
  toolbox.follow(stop);
  // A step that is not the replay's own is the viewer taking over.
  let lastStep = timeline.step;
  table.follow(() => {
    if (timeline.step !== lastStep && timeline.step !== run?.step) stop();
    lastStep = timeline.step;
  });
}
