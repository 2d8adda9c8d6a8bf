// The tools for a finished match, wired together. The match page imports this when the game is over.

import { SIDES } from "../board/board.js";
import { writeFen } from "../board/fen.js";
import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { showRefusal } from "../live/page.js";
import { fetchJson } from "../requests.js";
import { setUpCharts } from "./charts.js";
import { Line } from "./line.js";
import { setUpNotes } from "./notes.js";
import { setUpOpenings } from "./openings.js";
import { setUpReplay } from "./replay.js";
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
  setUpCharts(review);
  setUpReplay(review);
  setUpTrying(review);
  setUpOpenings(review);
  setUpOnDemand(review);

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

/**
 * The computer's tools are loaded only for those who use them.
 * @param {Review} review
 */
function setUpOnDemand(review) {
  // A browser does not fetch a module again once it has failed.
  const apologise = () => showRefusal(gettext("That tool did not load. Reload the page to try again."));
  let isAnalysed = false;
  review.toolbox.follow(() => {
    if (isAnalysed || review.toolbox.tool !== "analysis") return;
    isAnalysed = true;
    import("./analysis/main.js").then(({ setUpAnalysis }) => setUpAnalysis(review), apologise);
  });
  const loadValues = () => import("./analysis/values.js").then(({ setUpValues }) => setUpValues(review), apologise);
  byId("show-values").addEventListener("change", loadValues, { once: true });
}
