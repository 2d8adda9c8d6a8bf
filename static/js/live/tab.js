// The tab's title and icon, which show from behind other tabs that it is the viewer's turn.

import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { playerName } from "./narration.js";

/** @import { LiveMatch } from "./live-match.js" */

/** @param {LiveMatch} match */
export function setUpTab(match) {
  const icon = byId("tab-icon");
  const usualIcon = String(icon.getAttribute("href"));
  const heading = byId("match-title");

  function show() {
    const { state, seat } = match;
    if (state.players.south && state.players.north) {
      const names = { south: playerName(state, "south"), north: playerName(state, "north") };
      heading.textContent = interpolate(gettext("%(south)s and %(north)s play Oware"), names);
    }
    const isWanted = match.mayMove && seat !== "both";
    document.title = `${isWanted ? `● ${gettext("Your move")} · ` : ""}${heading.textContent}`;
    const href = isWanted ? String(byId("match").dataset.turnIcon) : usualIcon;
    if (icon.getAttribute("href") !== href) icon.setAttribute("href", href);
  }

  match.on("state", show);
  match.on("seat", show);
  match.on("outbox", show);
  show();
}
