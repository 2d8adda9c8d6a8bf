// "Learn from your mistakes": the position before each one, until a better pit is found. The line
// plays the tries on the board, and this watches and judges them.

import { LETTERS, ownerOf, seedCount, sideName } from "../../board/labels.js";
import { byId } from "../../by-id.js";
import { gettext, interpolate } from "../../i18n.js";
import { apologise } from "../../live/move-list.js";
import { keepFocus } from "../../live/page.js";
import { reasonOf } from "../../requests.js";
import { inWords, quoted } from "./mistakes.js";
import { shortfall, valuesAfter } from "./values.js";

/** @import { Review } from "../main.js" */
/** @import { Mistake } from "./mistakes.js" */

const TOOL = "analysis-puzzles";
/** A pit that is worth this few seeds less than the best is an answer too. */
const ABOUT_AS_GOOD = 1;

/**
 * @param {Review} review
 * @returns {(mistakes: Mistake[]) => void} Starts on some mistakes.
 */
export function setUpPuzzles({ match, table, toolbox, line }) {
  /** @type {Mistake[]} */
  let puzzles = [];
  let index = 0;
  let found = 0;
  /** @type {"setting" | "open" | "answered"} */
  let stage = "setting";
  /** The pit that is on trial: empty at the puzzle's own position, and null away from it. */
  let tried = /** @type {string | null} */ ("");

  /**
   * @param {string} words
   * @param {string[]} buttons Those to offer.
   */
  function say(words, buttons) {
    byId("puzzle-reply").textContent = words;
    for (const name of ["retry", "reveal", "next"]) byId(`puzzle-${name}`).hidden = !buttons.includes(name);
    keepFocus();
  }

  async function set() {
    const { ply, played, lost } = puzzles[index];
    const side = sideName(ownerOf(LETTERS.indexOf(played)));
    const title = gettext("Puzzle %(number)s of %(count)s");
    const task = gettext("Here %(played)s lost %(seeds)s. Sow a better pit for %(side)s.");
    stage = "setting";
    byId("puzzle-title").textContent = interpolate(title, { number: index + 1, count: puzzles.length });
    try {
      await table.goTo(ply);
    } catch {
      apologise();
      return say("", ["retry"]);
    }
    [stage, tried] = ["open", ""];
    say(interpolate(task, { played: quoted(played), seeds: seedCount(Math.round(lost)), side }), ["reveal"]);
    // The next thing to do is to press a pit, and a second press of "Next" must not give it away.
    byId("puzzle-title").focus({ preventScroll: true });
    // Values take a while, and by now they can be on their way.
    valuesAfter(match.state.id, match.state.moves.slice(0, ply)).catch(() => {});
  }

  function watch() {
    if (toolbox.tool !== TOOL || stage !== "open") return;
    const { ply, played } = puzzles[index];
    let pit = null;
    if (line.fork === ply) pit = line.depth ? line.moves[0] : "";
    else if (line.fork === ply + 1) pit = played;
    if (pit === tried) return;
    tried = pit;
    if (pit === "") set();
    else if (pit === null) say(gettext("The board has left the puzzle."), ["retry", "reveal"]);
    else judge(pit).catch((error) => tried === pit && say(reasonOf(error), ["retry", "reveal"]));
  }

  /** @param {string} pit */
  async function judge(pit) {
    const puzzle = puzzles[index];
    const names = { pit: quoted(pit), best: quoted(puzzle.best) };
    if (pit === puzzle.best) return accept(interpolate(gettext("Yes! %(pit)s is the best move."), names));
    if (pit === puzzle.played) return say(gettext("That is the move that was played."), ["retry", "reveal"]);
    say(gettext("Weighing that move…"), []);
    const values = await valuesAfter(match.state.id, match.state.moves.slice(0, puzzle.ply));
    if (stage !== "open" || puzzle !== puzzles[index] || tried !== pit) return;
    if (shortfall(values, pit, puzzle.best) <= ABOUT_AS_GOOD) {
      return accept(interpolate(gettext("Yes! %(pit)s is about as good as %(best)s."), names));
    }
    say(interpolate(gettext("There is a better move than %(pit)s."), names), ["retry", "reveal"]);
  }

  /** @param {string} words */
  function accept(words) {
    stage = "answered";
    found++;
    say(words, ["next"]);
  }

  async function reveal() {
    const puzzle = puzzles[index];
    stage = "answered";
    say(inWords(puzzle), ["next"]);
    await line.open(puzzle.ply, puzzle.line);
  }

  function next() {
    // The button stays until the next puzzle is on the board.
    if (stage !== "answered") return;
    if (++index < puzzles.length) return set();
    const text = gettext("You found %(found)s of %(count)s.");
    byId("puzzle-title").textContent = gettext("That was the last one");
    say(interpolate(text, { found, count: puzzles.length }), []);
  }

  byId("puzzle-retry").addEventListener("click", set);
  byId("puzzle-reveal").addEventListener("click", () => reveal().catch(apologise));
  byId("puzzle-next").addEventListener("click", next);
  byId("puzzle-leave").addEventListener("click", () => {
    toolbox.open("analysis");
    keepFocus();
  });
  table.follow(watch);

  return (mistakes) => {
    [puzzles, index, found, stage] = [mistakes, 0, 0, "setting"];
    toolbox.open(TOOL);
    set();
  };
}
