// The match page, wired together. Each feature has a module of its own, which listens to the match.

import { byId } from "../by-id.js";
import { setUpAnnouncements } from "./announcements.js";
import { setUpChat } from "./chat.js";
import { setUpClocks } from "./clocks.js";
import { setUpControls } from "./controls.js";
import { setUpDelivery } from "./delivery.js";
import { setUpKeys } from "./keys.js";
import { LiveMatch } from "./live-match.js";
import { setUpMenu, shieldBoard } from "./menu.js";
import { setUpOffers } from "./offers.js";
import { keepFocus, showConnection, showRefusal } from "./page.js";
import { setUpPresence } from "./presence.js";
import { setUpRecap } from "./recap.js";
import { setUpSharing } from "./sharing.js";
import { setUpTab } from "./tab.js";
import { Table } from "./table.js";

/** @type {Pick<LiveMatch, "state" | "seat"> & {gains: number[]}} */
const { state, seat, gains } = JSON.parse(byId("page-data").textContent ?? "");
const match = new LiveMatch(state, seat);

// First, so that the opponent's move is told before whatever it sets off.
setUpAnnouncements(match);
const table = new Table(match, gains);
setUpRecap(match, table);
setUpClocks(match, table);
setUpOffers(match);
setUpControls(match);
setUpMenu(match);
// Join, Accept and the buttons that move a seat lie where this page now has its pits.
if (document.referrer.startsWith(location.origin + location.pathname)) shieldBoard();
setUpDelivery(match);
setUpPresence(match);
setUpSharing(match, table);
setUpTab(match);
setUpKeys(match, table);
if (document.getElementById("chat")) setUpChat(match);
if (state.origin === "computer") import("./computer.js").then(({ setUpComputer }) => setUpComputer(match, table));
if (state.origin === "relay") import("../relay/main.js").then(({ setUpRelay }) => setUpRelay(match, table));
if (state.rated) import("./ratings.js").then(({ setUpRatings }) => setUpRatings(match));
if (document.getElementById("countdown")) import("./countdown.js").then(({ setUpCountdown }) => setUpCountdown(match));

// A match in play carries none of the tools for review, until a spectator wants to try moves.
/** @type {Promise<import("../review/toolbox.js").Toolbox | void> | undefined} */
let tools;
function loadTools() {
  return (tools ??= import("../review/main.js")
    .then(({ setUpReview }) => setUpReview(match, table))
    .catch(() => void (byId("tools-missing").hidden = false)));
}
const reviewIfOver = () => match.state.status === "finished" && loadTools();
reviewIfOver();
document.getElementById("try-moves")?.addEventListener("click", async () => {
  const toolbox = await loadTools();
  if (toolbox) toolbox.open("explore");
});

match.on("state", reviewIfOver);
match.on("stranger", () => location.reload());
match.on("refusal", showRefusal);
match.on("connection", showConnection);
match.on("state", keepFocus);
