// On the page of a tournament's match: takes a player who lingers there to their next board.

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { callToBoard, noteArrival } from "../updates/call.js";
import { answerCalls, isOver, stayAwakeFor, watchPlace } from "./place.js";

/** @import { Place } from "./place.js" */

const { tournament = "", game = "", slow } = byId("tournament-link").dataset;

/** @param {Place} place */
function prospect(place) {
  if (isOver(place)) return gettext("The tournament is over.");
  if (place.state === "absent") return gettext("You are marked absent. Open the tournament to play on.");
  if (place.state !== "active") return "";
  if (place.game && place.game !== game) return gettext("Your next game is on.");
  return gettext("If you are paired again, you will be taken to your board.");
}

/** Not before the end: a hall full of players would be asking for nothing. */
function watchOnceOver() {
  if (byId("match").dataset.status === "playing") return;
  statuses.disconnect();
  answerCalls();
  watchPlace(tournament, (place) => {
    const [line, words] = [byId("tournament-next"), prospect(place)];
    if (line.textContent !== words) line.textContent = words;
    callToBoard(place.game);
    if (slow === undefined) stayAwakeFor(tournament, place);
  });
}

const statuses = new MutationObserver(watchOnceOver);
statuses.observe(byId("match"), { attributeFilter: ["data-status"] });
noteArrival(game);
watchOnceOver();
