// The Watch page: its list of games, what stands under that, and its two buttons.

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { showWhileOffline } from "../updates/updates.js";
import { holdAwake } from "../wake-lock.js";
import { LiveList } from "./live-list.js";

const [pause, next] = [byId("pause"), byId("next-game")];
const list = new LiveList(byId("live"), `${byId("watch").dataset.url}${location.search}`, {
  onFetch: showTheRest,
  onChange: () => queueMicrotask(showButtons),
});

/** @param {Document} page */
function showTheRest(page) {
  const [old, fresh] = [byId("beside-live"), page.getElementById("beside-live")];
  // Drawing the same again would take the keyboard's focus.
  if (fresh && fresh.textContent !== old.textContent) old.replaceWith(fresh);
}

function showButtons() {
  const [lead] = list.cards;
  const label = lead?.replay?.isPaused ? gettext("Resume") : gettext("Pause");
  if (pause.textContent !== label) pause.textContent = label;
  pause.toggleAttribute("hidden", !lead?.replay || lead.hasEnded);
  next.toggleAttribute("hidden", !list.isHeld);
  holdAwake("watching", Boolean(lead && !lead.isReplay && !lead.hasEnded));
}

pause.addEventListener("click", () => {
  const [lead] = list.cards;
  if (!lead?.replay) return;
  lead.isTouched = lead.replay.isPaused = !lead.replay.isPaused;
  if (lead.isTouched) showButtons();
  else list.release();
});
next.addEventListener("click", () => list.release());
showWhileOffline(byId("offline"));
