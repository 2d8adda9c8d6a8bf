// Moves a spectator on to the best live game, once the one that they watch has ended or stalled.

import { fetchJson, timeout } from "../requests.js";
import { keepFresh, subscribe } from "../updates/updates.js";

/** @import { State } from "../socket.js" */

const READING_THE_RESULT_MS = 4000;
// A little longer than the server's own limit, in games/lobby/watching.py.
const STALLED_AFTER_MS = 125_000;

const current = document.getElementById("watching")?.dataset.current ?? "";
let mayLeave = !current;
let timer = 0;

const look = keepFresh("live", async () => {
  if (!mayLeave) return;
  const { game } = await fetchJson("/api/watch", { current }, timeout());
  if (game && game !== current) location.replace(`/games/${game}?watch=1`);
});

/** @param {State} state */
function waitForNextMove({ status }) {
  mayLeave = false;
  clearTimeout(timer);
  timer = setTimeout(
    () => {
      mayLeave = true;
      look();
    },
    status === "playing" ? STALLED_AFTER_MS : READING_THE_RESULT_MS,
  );
}

if (current) subscribe(`board:${current}`, waitForNextMove);
