// Moves a spectator on to the best live game, once the one that they watch has ended or stalled.

import { fetchJson } from "../requests.js";

const ASK_EVERY_MS = 4000;

const current = document.getElementById("watching")?.dataset.current ?? "";
// A game that has just ended stays for one more round of asking, so that its result can be read.
let mayLeave = !current;

setInterval(async () => {
  if (document.hidden) return;
  const best = await fetchJson("/api/watch", { current }).catch(() => null);
  if (!best) return;
  const isOver = best.game !== current;
  if (isOver && mayLeave && best.game) location.replace(`/games/${best.game}?watch=1`);
  mayLeave = isOver;
}, ASK_EVERY_MS);
