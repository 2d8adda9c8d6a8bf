// All of the match page that a move does not need. Each feature has a module of its own, which
// listens to the match. On a slow link, the match may have gone on before they arrive.

import { byId } from "../by-id.js";
import { setUpAnnouncements } from "./announcements.js";
import { setUpChat } from "./chat.js";
import { setUpControls } from "./controls.js";
import { setUpDelivery } from "./delivery.js";
import { setUpKeys } from "./keys.js";
import { match, reloadOnceOnline, table } from "./main.js";
import { setUpMenu } from "./menu.js";
import { MoveList } from "./move-list.js";
import { setUpOffers } from "./offers.js";
import { keepFocus } from "./page.js";
import { setUpPresence } from "./presence.js";
import { setUpRecap } from "./recap.js";
import { setUpSharing } from "./sharing.js";
import { playSound } from "./sounds.js";
import { setUpTab } from "./tab.js";

table.onLand = playSound;
setUpAnnouncements(match);
new MoveList(match, table);
setUpRecap(match, table);
setUpOffers(match);
setUpControls(match);
setUpMenu(match);
setUpDelivery(match);
setUpPresence(match);
setUpSharing(match, table);
setUpTab(match);
setUpKeys(match, table);
if (document.getElementById("chat")) setUpChat(match);

// A match in play carries none of the tools for review, until a spectator wants to try moves.
/** @type {Promise<import("../review/toolbox.js").Toolbox | void> | undefined} */
let tools;
function loadTools() {
  return (tools ??= import("../review/main.js")
    .then(({ setUpReview }) => setUpReview(match, table))
    .catch(() => void (byId("tools-missing").hidden = false)));
}
document.getElementById("try-moves")?.addEventListener("click", async () => {
  const toolbox = await loadTools();
  if (toolbox) toolbox.open("explore");
});
match.follow(() => match.state.status === "finished" && loadTools());
match.on("state", keepFocus);

/**
 * For what only some matches have.
 * @template Module
 * @param {Promise<Module>} loading
 * @param {(module: Module) => void} setUp
 */
function once(loading, setUp) {
  return loading.then(setUp, reloadOnceOnline);
}

const { origin, rated } = match.state;
Promise.all([
  origin === "computer" && once(import("./computer.js"), ({ setUpComputer }) => setUpComputer(match, table)),
  origin === "relay" && once(import("../relay/main.js"), ({ setUpRelay }) => setUpRelay(match, table)),
  rated && once(import("./ratings.js"), ({ setUpRatings }) => setUpRatings(match)),
  document.getElementById("countdown") && once(import("./countdown.js"), ({ setUpCountdown }) => setUpCountdown(match)),
  document.getElementById("link") && once(import("./invite.js"), ({ setUpInvite }) => setUpInvite(match)),
]).finally(() => dispatchEvent(new Event("features-ready")));
