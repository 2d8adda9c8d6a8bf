// Keeps a tournament's page or wall up to date.

import { byId } from "../by-id.js";
import { partsRenewer } from "../updates/parts.js";
import { showWhileOffline } from "../updates/updates.js";
import { showLocalTimes } from "./local-times.js";
import { isOver, watchPlace } from "./place.js";

/** @import { Place } from "./place.js" */

/**
 * @param {HTMLElement} root Names the tournament, and the version that it shows.
 * @param {object} hooks
 * @param {(place: Place) => void} [hooks.onPlace]
 * @param {() => void} [hooks.onRenewed]
 */
export function keepPartsFresh(root, { onPlace, onRenewed }) {
  const renewParts = partsRenewer(showLocalTimes);
  let version = Number(root.dataset.version);

  showWhileOffline(byId("offline"));
  watchPlace(String(root.dataset.tournament), async (place) => {
    onPlace?.(place);
    document.getElementById("invite")?.toggleAttribute("hidden", isOver(place));
    if (place.version === version) return;
    version = Number((await renewParts()).getElementById(root.id)?.dataset.version);
    onRenewed?.();
  });
}
