// Each player's mistakes, the verdict on the move that the board shows, and the better line.

import { SIDES } from "../../board/board.js";
import { LETTERS, ownerOf, seedCount } from "../../board/labels.js";
import { byId } from "../../by-id.js";
import { gettext, interpolate, ngettext } from "../../i18n.js";
import { apologise, markCurrent } from "../../live/move-list.js";
import { playerName } from "../../live/narration.js";
import { announce, keepFocus } from "../../live/page.js";

/** @import { Side } from "../../board/board.js" */
/** @import { Review } from "../main.js" */
/** @import { Analysis, Verdict } from "./main.js" */

/** @typedef {Verdict & {ply: number}} Mistake With the number of moves before it. */

/**
 * @param {Review} review
 * @param {Analysis} analysis
 * @param {(mistakes: Mistake[]) => void} learnFrom
 */
export function setUpMistakes({ match, table, toolbox, line }, { verdicts }, learnFrom) {
  /** @type {Mistake[]} */
  const all = verdicts.flatMap((verdict, ply) => (verdict.mistake ? { ...verdict, ply } : []));
  const chips = all.map((mistake) => chipOf(mistake, () => table.goTo(mistake.ply + 1).catch(apologise)));
  const words = byId("verdict-words");

  /** @param {Side} side */
  function list(side) {
    const own = all.filter(({ played }) => ownerOf(LETTERS.indexOf(played)) === side);
    byId(`mistakes-name-${side}`).textContent = playerName(match.state, side);
    byId(`mistakes-sum-${side}`).textContent = sumOf(own);
    byId(`mistakes-${side}`).replaceChildren(...own.map((mistake) => chips[all.indexOf(mistake)]));
    const learn = byId(`learn-${side}`);
    learn.hidden = !own.length;
    if (match.seat === side) learn.textContent = gettext("Learn from your mistakes");
    learn.addEventListener("click", () => learnFrom(own));
    if (match.seat === side) byId("mistakes").prepend(byId(`mistakes-of-${side}`));
  }

  /** Of the move that led to the board, or of the one that the line on the board replaces. */
  const plyInQuestion = () => (line.moves ? line.fork : table.timeline.ply - 1);

  function show() {
    const ply = plyInQuestion();
    const verdict = /** @type {Verdict | undefined} */ (verdicts[ply]);
    byId("analysis").classList.toggle("analysis--in-line", Boolean(line.moves));
    byId("better-line").hidden = !verdict?.mistake || Boolean(line.moves);
    chips.forEach((chip, index) => chip.setAttribute("aria-current", String(all[index].ply === ply)));
    const text = verdict ? inWords(verdict) : gettext("Step through the game, or choose a mistake.");
    if (text === words.textContent) return;
    words.textContent = text;
    // After the move that it is about.
    if (verdict?.mistake && toolbox.tool === "analysis") queueMicrotask(() => announce([text]));
  }

  async function showBetterLine() {
    const ply = plyInQuestion();
    await line.open(ply, verdicts[ply].line);
    keepFocus();
  }

  SIDES.forEach(list);
  for (const { ply } of all) byId("moves").children[ply].querySelector("a")?.append("?");
  markCurrent(byId("moves"), table.timeline.step); // The marks have pushed it along.
  byId("better-line").addEventListener("click", () => showBetterLine().catch(apologise));
  table.follow(show);
}

/** @param {Verdict} verdict */
export function inWords({ played, best, lost, mistake }) {
  const count = Math.round(lost);
  let text = gettext("%(played)s was the best move.");
  if (played !== best) text = gettext("%(played)s was fine; %(best)s was a little better.");
  if (mistake) {
    text = ngettext(
      "%(played)s lost %(count)s seed; %(best)s kept it.",
      "%(played)s lost %(count)s seeds; %(best)s kept them.",
      count,
    );
  }
  return interpolate(text, { played: quoted(played), best: quoted(best), count });
}

/**
 * In a sentence, a bare "a" reads as a word.
 * @param {string} pit
 */
export function quoted(pit) {
  return interpolate(gettext("“%(pit)s”"), { pit });
}

/** @param {Mistake[]} mistakes */
function sumOf(mistakes) {
  const count = mistakes.length;
  if (!count) return gettext("No mistakes");
  const lost = mistakes.reduce((sum, mistake) => sum + Math.round(mistake.lost), 0);
  const text = ngettext("%(count)s mistake, %(seeds)s lost", "%(count)s mistakes, %(seeds)s lost", count);
  return interpolate(text, { count, seeds: seedCount(lost) });
}

/**
 * @param {Mistake} mistake
 * @param {() => unknown} onclick
 */
function chipOf(mistake, onclick) {
  const step = mistake.ply + 1;
  const chip = Object.assign(document.createElement("button"), { className: "button", onclick });
  chip.append(
    Object.assign(document.createElement("small"), { textContent: step }),
    mistake.played,
    Object.assign(document.createElement("b"), { textContent: `−${Math.round(mistake.lost)}` }),
  );
  chip.title = interpolate(gettext("Move %(step)s: %(verdict)s"), { step, verdict: inWords(mistake) });
  chip.setAttribute("aria-label", chip.title);
  return chip;
}
