// The wait for an opponent. The subscription is what keeps the seek alive.

import { byId } from "../by-id.js";
import { timeout } from "../requests.js";
import { callToBoard } from "../updates/call.js";
import { keepFresh, showWhileOffline } from "../updates/updates.js";
import { holdAwake } from "../wake-lock.js";

const COMPUTER_AFTER_MS = 15_000;

const card = byId("seeking");

async function showStatus() {
  const reply = await fetch(String(card.dataset.url), { signal: timeout() });
  if (!reply.ok && reply.status !== 404) throw new Error(reply.statusText);
  /** @type {{status: string, game?: string | null}} */
  const seek = reply.ok ? await reply.json() : { status: "ended" };
  if (seek.game) return callToBoard(seek.game);
  // A phone that sleeps would lose its seek.
  holdAwake("seek", seek.status === "open");
  for (const part of card.querySelectorAll("[data-status]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-status") !== seek.status);
  }
}

keepFresh(String(card.dataset.topic), showStatus, { whileHidden: true });
showWhileOffline(byId("seeking-offline"));
setTimeout(() => (byId("instead").hidden = false), COMPUTER_AFTER_MS);
