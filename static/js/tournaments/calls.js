// On any page of a player who waits for a round or a lobby game: calls them when it starts.

import { byId } from "../by-id.js";
import { callToBoard } from "../updates/call.js";
import { keepFresh } from "../updates/updates.js";
import { answerCalls, fetchPlace, stayAwakeFor } from "./place.js";

/** @type {{tournament: string, known_game: string | null, is_imminent: boolean}[]} */
const waits = JSON.parse(byId("waits").textContent ?? "");

/** A call may have been made while the page was loading, or was offline. */
async function catchUp() {
  for (const { tournament, known_game, is_imminent } of waits) {
    const place = await fetchPlace(tournament);
    if (place.game !== known_game) callToBoard(place.game);
    if (is_imminent) stayAwakeFor(tournament, place);
  }
}

answerCalls();
keepFresh("me:board", catchUp, { whileHidden: true });
