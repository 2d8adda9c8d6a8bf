// What only a relayed game's page has. A spectator loads neither the scorer's nor the commentator's part.

import { byId } from "../by-id.js";
import { Commentary } from "./commentary.js";
import { setUpNotes } from "./notes.js";

/** @import { LiveMatch } from "../live/live-match.js" */
/** @import { Table } from "../live/table.js" */

/**
 * @typedef {object} Relay
 * @property {LiveMatch} match
 * @property {Table} table
 * @property {Commentary} commentary
 */

/**
 * @param {LiveMatch} match
 * @param {Table} table
 */
export function setUpRelay(match, table) {
  const relay = { match, table, commentary: new Commentary(match) };
  setUpNotes(relay);
  if (document.getElementById("voice")) import("./voice.js").then(({ setUpVoice }) => setUpVoice(relay));
  if (document.getElementById("result")) import("./scorer.js").then(({ setUpScorer }) => setUpScorer(relay));

  match.on("state", (previous) => {
    byId("event").textContent = match.state.event ?? "";
    // The tools for review were made for an ending that the scorer has now corrected.
    const isCorrected = match.state.status === "playing" || match.state.moves !== previous.moves;
    if (previous.status === "finished" && isCorrected) location.reload();
  });
}
