// The exploring board: for a spectator who thinks along, a finished match, and any position.
// Every move that is tried here joins a tree, where it can be commented on or deleted.

import { writeFen } from "../../board/fen.js";
import { byId } from "../../by-id.js";
import { gettext, interpolate } from "../../i18n.js";
import { playerName } from "../../live/narration.js";
import { announce, keepFocus } from "../../live/page.js";
import { keepStudy } from "../../studies/saving.js";
import { setUpValues } from "../analysis/values.js";
import { setUpOpenings } from "./openings.js";
import { Tree } from "./tree.js";
import { Variations } from "./variations.js";

/** @import { Review } from "../main.js" */
/** @import { Study } from "./tree.js" */

/**
 * @param {Review} review
 * @param {string} linked The moves that a link has brought. To look at them saves nothing.
 */
export function setUpExploring(review, linked = "") {
  const { match, table, toolbox, line } = review;
  const tree = new Tree();
  const variations = new Variations(review, tree);
  const field = /** @type {HTMLTextAreaElement} */ (byId("variation-comment"));
  const playOn = /** @type {HTMLAnchorElement} */ (byId("play-from-here"));
  /** @type {((study: Study) => void) | undefined} */
  let save;
  /** The path that the field's comment belongs to. */
  let commented = "";

  function change() {
    variations.draw();
    save?.(tree.beside(match.state.moves));
  }

  /** A spectator's lines are saved from the end of the game, when they can no longer become its moves. */
  function keep() {
    const { id, status, rules, moves } = match.state;
    if (save || (id && status !== "finished")) return;
    save = keepStudy({ subject: id ? { game: id } : { rules, fen: line.start }, place: byId("study"), onLoad });
    save(tree.beside(moves));
  }

  /** @param {Study} study */
  function onLoad(study) {
    tree.load(study);
    variations.draw();
    show();
    // With no game to step through, the step buttons need a line.
    if (!match.state.id && !line.moves && tree.lines.length) line.visit("");
  }

  function show() {
    if (toolbox.tool !== "explore") return;
    const { state } = match;
    if (line.moves && tree.add(line.end)) {
      if (line.end === linked) variations.draw();
      else change();
    }
    variations.mark();
    // A game that goes on must not take the field from under whoever is writing in it.
    if (document.activeElement !== field) commented = line.path;
    const words = tree.comments[commented] ?? "";
    if (field.value.trim() !== words.trim()) field.value = words;
    byId("variation-delete").hidden = !line.depth;
    byId("explore-hint").textContent = line.choices?.result
      ? gettext("The game is over here. Step back to try another move.")
      : interpolate(gettext("Sow a ringed pit to try a move for %(side)s."), { side: playerName(state, line.setup.turn) });
    playOn.hidden = Boolean(line.choices?.result);
    playOn.search = String(new URLSearchParams({ fen: writeFen(line.setup), rules: state.rules, side: line.setup.turn }));
  }

  async function deleteMove() {
    const { path, depth } = line;
    if (!depth) return;
    // The board leaves first, or else the line on it would be added again.
    await line.visit(path.slice(0, -1), path.slice(0, -1));
    if (line.path === path) return;
    tree.remove(path);
    change();
    announce([gettext("The move and all that followed it are deleted.")]);
    await line.visit(line.path);
    keepFocus();
  }

  // On the game's own moves, the step buttons go on with the game.
  line.onward = (path) => (match.state.id && match.state.moves.startsWith(path) ? path : tree.onward(path));
  field.addEventListener("input", () => {
    tree.comment(commented, field.value);
    change();
  });
  field.addEventListener("blur", () => queueMicrotask(show));
  byId("variation-delete").addEventListener("click", deleteMove);
  match.on("state", ({ moves }) => moves !== match.state.moves && variations.draw());
  match.on("state", keep);
  table.follow(show);
  setUpValues(review);
  setUpOpenings(review);
  keep();
}
