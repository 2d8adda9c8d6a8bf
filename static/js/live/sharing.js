// Passing the match's link on: as an invite, or to tell the opponent that it is their turn.

import { byId } from "../by-id.js";
import { copyOnClick } from "../copy.js";

/** @import { LiveMatch } from "./live-match.js" */

/** @param {LiveMatch} match */
export function setUpSharing(match) {
  if (document.getElementById("link")) setUpInvite();
  if (document.getElementById("nudge")) setUpNudge(match);
}

/** @param {LiveMatch} match */
function setUpNudge(match) {
  const nudge = byId("nudge");
  function show() {
    const { state, opponent, presence } = match;
    const isAway = opponent && presence && !presence[opponent];
    const isSlow = state.control ? state.control.days : isAway;
    byId("nudge-row").hidden = !isSlow || state.turn !== opponent;
  }
  // The link itself leads to WhatsApp, for browsers with no share sheet.
  nudge.addEventListener("click", (event) => {
    if (!navigator.share) return;
    event.preventDefault();
    share({ text: nudge.dataset.text, url: nudge.dataset.url });
  });
  match.on("state", show);
  match.on("presence", show);
  show();
}

/** @param {ShareData} message */
function share(message) {
  // Closing the share sheet rejects, and is no fault.
  navigator.share(message).catch(() => {});
}

function setUpInvite() {
  const link = /** @type {HTMLInputElement} */ (byId("link"));
  copyOnClick(link, byId("copy"), byId("copy-label"));
  if (!navigator.share) return;
  byId("share-fallback").hidden = true;
  byId("share").hidden = false;
  byId("share").addEventListener("click", () => share({ title: document.title, url: link.value }));
}
