// Who is here: whether each of the other players is connected, and how many are watching.

import { SIDES } from "../board/board.js";
import { byId } from "../by-id.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { playerName } from "./narration.js";
import { announce } from "./page.js";

/** @import { LiveMatch } from "./live-match.js" */

/** A cut that mends itself sooner is not worth interrupting a screen reader for. */
const SETTLED_MS = 5000;

/** @param {LiveMatch} match */
export function setUpPresence(match) {
  setUpSpectating(match);
  let wasHere = true;
  let timer = 0;

  function tell() {
    const { state, presence, opponent } = match;
    if (!presence || !opponent || state.status !== "playing") return;
    if (presence[opponent] === wasHere) return;
    wasHere = presence[opponent];
    const text = wasHere ? gettext("%(name)s is back.") : gettext("%(name)s is away.");
    announce([interpolate(text, { name: playerName(state, opponent) })]);
  }

  function follow() {
    show(match);
    clearTimeout(timer);
    timer = setTimeout(tell, SETTLED_MS);
  }

  match.on("presence", follow);
  if (match.presence) follow();
}

/**
 * Tells a viewer with no seat that they have none, and why if they may have come for one.
 * @param {LiveMatch} match
 */
function setUpSpectating(match) {
  const { origin, ply } = match.firstState;
  const mayHaveComeToPlay = origin === "friend" && ply < 2 && !match.seat;
  let isJoining = false;
  // Whoever presses Join hears that the match has begun before their own page comes back.
  document.querySelector(".match__invite")?.addEventListener("submit", () => (isJoining = true));

  function show() {
    byId("spectating").hidden = Boolean(match.seat) || isJoining;
    byId("too-late").hidden = !mayHaveComeToPlay || match.state.ply >= 2;
  }

  match.on("seat", show);
  match.follow((previous) => {
    show();
    const hasBegun = previous.status === "waiting" && match.state.status === "playing";
    if (hasBegun && !byId("spectating").hidden) announce([byId("spectating").innerText]);
  });
}

/** @param {LiveMatch} match */
function show({ state, seat, presence }) {
  for (const side of SIDES) {
    const mark = byId(`presence-${side}`);
    const isHere = Boolean(presence?.[side]);
    const isAnother = side !== seat && !["one_device", "import", "relay"].includes(state.origin);
    mark.hidden = !presence || !state.players[side] || !isAnother;
    mark.toggleAttribute("data-here", isHere);
    mark.children[0].textContent = isHere ? gettext("connected") : gettext("away");
    mark.children[0].classList.toggle("visually-hidden", isHere);
  }
  const count = presence?.spectators ?? 0;
  const text = interpolate(ngettext("%(count)s watching", "%(count)s watching", count), { count });
  byId("spectators").textContent = count ? text : "";
}
