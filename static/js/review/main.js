// The tools for review, wired together. The match page imports this when the game is over, or when
// a spectator wants to try moves. Each tab's scripts load when it is first opened.

import { SIDES } from "../board/board.js";
import { byId } from "../by-id.js";
import { fetchJson } from "../requests.js";
import { setUpNotes } from "./notes.js";
import { Toolbox } from "./toolbox.js";

/** @import { LiveMatch } from "../live/live-match.js" */
/** @import { Table } from "../live/table.js" */
/** @import { Line } from "./line.js" */
/** @import { Notes } from "./notes.js" */

/**
 * What each tool is given.
 * @typedef {object} Review
 * @property {LiveMatch} match
 * @property {Table} table
 * @property {Toolbox} toolbox
 * @property {Line} line
 * @property {Notes} notes Empty until the game is over.
 */

/**
 * Rejects if anything that the tools need does not arrive.
 * @param {LiveMatch} match
 * @param {Table} table
 */
export async function setUpReview(match, table) {
  const { id } = match.state;
  /** @type {Notes} */
  const notes = { tags: {}, comments: {}, times: [] };
  /** @type {Promise<void> | undefined} */
  let noting;
  async function note() {
    if (match.state.status !== "finished") return;
    await (noting ??= fetchJson(`/api/games/${id}/notes`).then((reply) => setUpNotes(table, Object.assign(notes, reply))));
  }
  const [toolbox] = await Promise.all([Toolbox.load(id), note()]);
  match.on("state", () => note().catch(() => (byId("tools-missing").hidden = false)));

  /** @type {{start: string, profiles: Record<string, string | undefined>}} */
  const { start, profiles } = JSON.parse(byId("review-data").textContent ?? "");
  /** @type {Promise<Line> | undefined} */
  let trying;
  /** @returns {Promise<Review>} */
  async function loadReview() {
    trying ??= import("./trying.js").then(({ setUpTrying }) => setUpTrying(match, table, toolbox, start));
    const [line] = await Promise.all([trying, note()]);
    return { match, table, toolbox, line, notes };
  }

  /** @type {Promise<void> | undefined} */
  let story;
  function loadStory() {
    const parts = () => Promise.all([loadReview(), import("./story/main.js")]);
    return (story ??= parts().then(([review, { setUpStory }]) => setUpStory(review)));
  }

  toolbox.onFirstOpen("analysis", loadStory);
  toolbox.onFirstOpen("explore", async () => {
    const [review, { setUpExploring }] = await Promise.all([loadReview(), import("./explore/main.js")]);
    setUpExploring(review);
  });

  // Whoever joined after this page was drawn has no link yet.
  for (const side of SIDES) {
    const profile = profiles[side];
    if (profile) byId(`profile-${side}`).setAttribute("href", profile);
  }
  // A study's address ends so.
  toolbox.show(location.hash === "#explore" ? "explore" : "");
  // A site with no computer tells no story.
  if (!byId("tools").querySelector("[data-tool=analysis]")) return toolbox;
  // A player's story comes by itself, and anyone else's once they can see its place. If it does not
  // load, opening its tab says so.
  const offerStory = () => match.state.status === "finished" && loadStory().catch(() => {});
  if (match.seat) offerStory();
  else new IntersectionObserver(([tools]) => tools.isIntersecting && offerStory()).observe(byId("tools"));
  return toolbox;
}
