// Passing the match's link on: by Share, or to tell the opponent that it is their turn.

import { byId } from "../by-id.js";
import { openShareSheet } from "../copy.js";
import { fetchPage, timeout } from "../requests.js";
import { refuseOffline } from "./page.js";

/** @import { LiveMatch } from "./live-match.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {LiveMatch} match
 * @param {Table} table
 */
export function setUpSharing(match, table) {
  if (document.getElementById("share")) setUpShare(match, table);
  if (document.getElementById("join-title")) followHostsName(match);
  if (document.getElementById("nudge")) setUpNudge(match);
}

/**
 * @param {LiveMatch} match
 * @param {Table} table
 */
function setUpShare(match, table) {
  const button = byId("share");
  function show() {
    const { origin, players } = match.state;
    button.hidden = origin !== "import" && !(players.south && players.north);
  }
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    try {
      // The markup comes first, since a browser does not fetch a module again once it has failed.
      const page = await fetchPage(`/games/${match.state.id}/share`, timeout());
      const [{ openShareDialog }] = await Promise.all([import("./share-dialog.js"), import("./send-link.js")]);
      openShareDialog(page, match.state, table.timeline);
    } catch {
      refuseOffline();
    }
    button.removeAttribute("aria-busy");
  });
  match.on("state", show);
  show();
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
    openShareSheet({ text: nudge.dataset.text, url: nudge.dataset.url });
  });
  match.on("state", show);
  match.on("presence", show);
  show();
}

/**
 * The host may give their name after the friend has opened the invite.
 * @param {LiveMatch} match
 */
function followHostsName(match) {
  match.follow(async (previous) => {
    const { status, players } = match.state;
    if (status !== "waiting" || JSON.stringify(players) === JSON.stringify(previous.players)) return;
    const page = await fetchPage(location.pathname).catch(() => null);
    const title = page?.getElementById("join-title");
    if (title) byId("join-title").replaceWith(title);
  });
}
