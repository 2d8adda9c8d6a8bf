// "Learn from your mistakes": the position before each one, until a better pit is found. The line
// plays the tries on the board, and this watches and judges them.

import { sideName } from "../../board/labels.js";
import { byId } from "../../by-id.js";
import { gettext, interpolate } from "../../i18n.js";
import { apologise } from "../../live/move-list.js";
import { keepFocus } from "../../live/page.js";
import { quoted } from "./marks.js";

/** @import { Side } from "../../board/board.js" */
/** @import { Analysis, Puzzle, Verdict } from "./analysis.js" */
/** @import { Story } from "./main.js" */

const TOOL = "analysis-puzzles";
/** A beginner's game has dozens of errors, and the worst few teach the most. */
const MOST_PUZZLES = 5;

/**
 * @param {Story} story
 * @returns {(analysis: Analysis, side: Side) => void} Starts on a player's errors.
 */
export function setUpPuzzles({ match, table, toolbox, line, bringUp }) {
  /** @type {(Puzzle & Verdict)[]} */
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
    const { ply, played, side } = puzzles[index];
    const title = gettext("Puzzle %(number)s of %(count)s");
    const task = gettext("In the game, %(played)s was sown here. Sow a better pit for %(side)s.");
    stage = "setting";
    byId("puzzle-title").textContent = interpolate(title, { number: index + 1, count: puzzles.length });
    try {
      await table.goTo(ply - 1);
    } catch {
      apologise();
      return say("", ["retry"]);
    }
    [stage, tried] = ["open", ""];
    say(interpolate(task, { played: quoted(played), side: sideName(side) }), ["reveal"]);
    // The next thing to do is to press a pit, and a second press of "Next" must not give it away.
    byId("puzzle-title").focus({ preventScroll: true });
  }

  function watch() {
    if (toolbox.tool !== TOOL || stage !== "open") return;
    const { ply } = puzzles[index];
    const isAtPuzzle = line.path.length <= ply && line.path.startsWith(match.state.moves.slice(0, ply - 1));
    const pit = isAtPuzzle ? line.path.slice(ply - 1) : null;
    if (pit === tried) return;
    tried = pit;
    if (pit === "") set();
    else if (pit === null) say(gettext("The board has left the puzzle."), ["retry", "reveal"]);
    else judge(pit);
  }

  /** @param {string} pit */
  function judge(pit) {
    const { best, played, answers } = puzzles[index];
    const names = { pit: quoted(pit), best: quoted(best) };
    if (pit === best) return accept(interpolate(gettext("Yes! %(pit)s is the best move."), names));
    if (answers.includes(pit)) return accept(interpolate(gettext("Yes! %(pit)s is about as good as %(best)s."), names));
    const better = interpolate(gettext("There is a better move than %(pit)s."), names);
    say(pit === played ? gettext("That is the move that was played.") : better, ["retry", "reveal"]);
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
    say(puzzle.text ?? "", ["next"]);
    await line.open(puzzle.ply - 1, puzzle.line);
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

  return (analysis, side) => {
    puzzles = analysis.puzzles
      .filter((puzzle) => puzzle.side === side)
      .map((puzzle) => ({ ...analysis.verdicts[puzzle.ply - 1], ...puzzle }))
      .sort((one, other) => other.chance_lost - one.chance_lost)
      .slice(0, MOST_PUZZLES)
      .sort((one, other) => one.ply - other.ply);
    [index, found, stage] = [0, 0, "setting"];
    toolbox.open(TOOL);
    bringUp();
    set();
  };
}
