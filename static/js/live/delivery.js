// Tells the viewer that an action is slow to arrive, or that it was not applied.

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { showRefusal } from "./page.js";

/** @import { LiveMatch } from "./live-match.js" */
/** @import { Action } from "./outbox.js" */

/** On a good link the answer comes first, and the notice never flickers. */
const SLOW_MS = 400;
/** The headline and the chat say for themselves that they are sending. */
const SHOWN_IN_PLACE = ["move", "chat"];

/** @param {LiveMatch} match */
export function setUpDelivery(match) {
  let timer = 0;

  function showSending() {
    clearTimeout(timer);
    const isSending = match.outbox.entries.some(({ action }) => !SHOWN_IN_PLACE.includes(action.type));
    if (isSending) timer = setTimeout(() => (byId("sending").hidden = false), SLOW_MS);
    else byId("sending").hidden = true;
  }

  match.on("outbox", showSending);
  match.on("failure", ({ action, reason }) => {
    // Several can fail at one reconnection, and none may hide another.
    const words = `${failureWords(action)} ${reason}`.trim();
    const earlier = byId("refusal").hidden ? "" : String(byId("refusal").textContent);
    showRefusal(`${earlier.replace(words, "").trim()} ${words}`.trim());
  });
  showSending();
}

/** @param {Action} action */
function failureWords({ type }) {
  return {
    move: gettext("Your move was not played."),
    chat: gettext("Your message was not sent."),
    offer: gettext("Your offer was not sent."),
    answer: gettext("Your answer was not sent."),
    resign: gettext("Your resignation was not sent."),
    abort: gettext("The game was not aborted."),
    claim: gettext("The win was not claimed."),
  }[type];
}
