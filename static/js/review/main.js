// The tools for a finished match, wired together. The match page imports this when the game is over.

import { SIDES } from "../board/board.js";
import { writeFen } from "../board/fen.js";
import { byId } from "../by-id.js";
import { fetchJson } from "../requests.js";
import { Line } from "./line.js";
import { setUpNotes } from "./notes.js";
import { Toolbox } from "./toolbox.js";
import { setUpTrying } from "./trying.js";

/** @import { LiveMatch } from "../live/live-match.js" */
/** @import { Table } from "../live/table.js" */
/** @import { Notes } from "./notes.js" */

/**
 * What each tool is given.
 * @typedef {object} Review
 * @property {LiveMatch} match
 * @property {Table} table
 * @property {Toolbox} toolbox
 * @property {Line} line
 * @property {Notes} notes
 */

/**
 * Rejects if anything that the tools need does not arrive.
 * @param {LiveMatch} match
 * @param {Table} table
 */
export async function setUpReview(match, table) {
  const { id } = match.state;
  const [toolbox, notes] = await Promise.all([Toolbox.load(id), fetchJson(`/api/games/${id}/notes`)]);
  /** @type {{start: string, profiles: Record<string, string | undefined>}} */
  const { start, profiles } = JSON.parse(byId("review-data").textContent ?? "");
  const line = new Line(match, table, start);
  const review = { match, table, toolbox, line, notes };
  setUpNotes(review);
  setUpTrying(review);
  toolbox.onFirstOpen("analysis", async () => {
    const [{ setUpAnalysis }, { setUpCharts }] = await Promise.all([import("./analysis/main.js"), import("./charts.js")]);
    setUpAnalysis(review);
    setUpCharts(review);
  });
  toolbox.onFirstOpen("explore", async () => {
    const modules = await Promise.all([import("./openings.js"), import("./replay.js"), import("./analysis/values.js")]);
    modules[0].setUpOpenings(review);
    modules[1].setUpReplay(review);
    modules[2].setUpValues(review);
  });

  const playOn = /** @type {HTMLAnchorElement} */ (byId("play-from-here"));
  table.follow(() => {
    playOn.search = String(new URLSearchParams({ fen: writeFen(line.setup), rules: match.state.rules }));
  });
  // Whoever joined after this page was drawn has no link yet.
  for (const side of SIDES) {
    const profile = profiles[side];
    if (profile) byId(`profile-${side}`).setAttribute("href", profile);
  }
  toolbox.show();
}
