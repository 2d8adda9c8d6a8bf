// The wait for an opponent. Asking after the seek is what keeps it alive, so a hidden tab asks too.

import { byId } from "../by-id.js";
import { timeout } from "../requests.js";

const ASK_EVERY_MS = 2000;
const COMPUTER_AFTER_MS = 15_000;

const card = byId("seeking");
const cancel = /** @type {HTMLFormElement} */ (byId("cancel"));
const asking = setInterval(ask, ASK_EVERY_MS);
let isWaiting = true;

async function ask() {
  /** @type {{status: string, game?: string | null} | null} */
  const seek = await fetch(String(card.dataset.url), { signal: timeout() })
    .then((reply) => (reply.ok ? reply.json() : reply.status === 404 ? { status: "ended" } : null))
    .catch(() => null);
  if (!isWaiting) return;
  byId("seeking-offline").hidden = seek !== null;
  if (!seek || seek.status === "open") return;
  isWaiting = false;
  clearInterval(asking);
  if (seek.game) return location.replace(`/games/${seek.game}`);
  for (const part of card.querySelectorAll("[data-status]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-status") !== seek.status);
  }
}

// Otherwise someone could be paired, for some seconds yet, with a player who has gone. If this is
// only a reload, the next page resumes the seek. The form says which page this is.
addEventListener("pagehide", () => {
  if (isWaiting) navigator.sendBeacon(String(card.dataset.pauseUrl), new FormData(cancel));
});
setTimeout(() => (byId("instead").hidden = false), COMPUTER_AFTER_MS);
ask();
