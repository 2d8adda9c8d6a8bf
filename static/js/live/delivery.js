// Tells the viewer that an action is slow to arrive.

import { byId } from "../by-id.js";

/** @import { LiveMatch } from "./live-match.js" */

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
  showSending();
}
