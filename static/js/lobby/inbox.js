// Shows a member the challenges that wait for them, on whatever page they are.

import { byId } from "../by-id.js";
import { keepOffers } from "./offers.js";

const inbox = /** @type {HTMLDetailsElement} */ (byId("inbox"));
const list = byId("inbox-list");
const notice = byId("inbox-notice");

keepOffers(list, notice, "me:challenges", () => {
  // Folded, it lies over the header and leaves the board clear.
  const isPlaying = "seated" in inbox.dataset && byId("match").dataset.status === "playing";
  if (inbox.hidden) inbox.open = !isPlaying;
  inbox.hidden = list.childElementCount === 0 && Boolean(notice.hidden);
  document.body.toggleAttribute("data-challenged", !inbox.hidden);
});
