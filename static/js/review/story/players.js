// How each player did: their accuracy, their marked moves by kind, and the way to their puzzles.

import { SIDES } from "../../board/board.js";
import { part } from "../../board/hollow.js";
import { byId } from "../../by-id.js";
import { gettext, interpolate, ngettext } from "../../i18n.js";
import { apologise } from "../../live/move-list.js";
import { playerName, turnAt } from "../../live/narration.js";
import { refuseOffline } from "../../live/page.js";
import { markOf, signOf } from "./marks.js";

/** @import { Side } from "../../board/board.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Story } from "./main.js" */
/** @import { Mark } from "./marks.js" */

/** @type {Record<Mark, (count: number) => string>} */
const TALLIES = {
  blunder: (count) => ngettext("%(count)s blunder", "%(count)s blunders", count),
  mistake: (count) => ngettext("%(count)s mistake", "%(count)s mistakes", count),
  slip: (count) => ngettext("%(count)s slip", "%(count)s slips", count),
  only: (count) => ngettext("%(count)s only move found", "%(count)s only moves found", count),
};

/** @type {Promise<(analysis: Analysis, side: Side) => void> | undefined} */
let puzzles;

/**
 * @param {Story} story
 * @param {Analysis} analysis
 */
export function showPlayers(story, analysis) {
  const sides = story.match.seat === "north" ? [...SIDES].reverse() : SIDES;
  byId("story-players").replaceChildren(...sides.map((side) => playerOf(story, analysis, side)));
}

/**
 * @param {Story} story
 * @param {Analysis} analysis
 * @param {Side} side
 */
function playerOf(story, analysis, side) {
  const { state, seat } = story.match;
  const name = playerName(state, side);
  const element = part("div", "story__player");
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", name);
  element.append(Object.assign(part("bdi", ""), { textContent: name }), accuracyOf(analysis, side));

  for (const mark of /** @type {Mark[]} */ (Object.keys(TALLIES))) {
    const plies = analysis.verdicts.flatMap((verdict, index) =>
      markOf(verdict) === mark && turnAt(state, index) === side ? index + 1 : [],
    );
    if (plies.length) element.append(tallyOf(story, mark, plies));
  }

  if (analysis.puzzles.some((puzzle) => puzzle.side === side)) {
    const textContent = seat === side ? gettext("Learn from your mistakes") : gettext("Learn from these mistakes");
    const learn = element.appendChild(Object.assign(part("button", "button"), { textContent }));
    learn.addEventListener("click", () => {
      puzzles ??= import("./puzzles.js").then(({ setUpPuzzles }) => setUpPuzzles(story));
      puzzles.then((start) => start(analysis, side), refuseOffline);
    });
  }
  return element;
}

/**
 * @param {Analysis} analysis
 * @param {Side} side
 */
function accuracyOf({ accuracy, outdated }, side) {
  const [element, figure] = [part("p", "soft"), accuracy[side]];
  if (figure !== undefined) {
    const textContent = (figure / 100).toLocaleString(document.documentElement.lang, { style: "percent" });
    element.append(Object.assign(part("b", ""), { textContent }), " ", gettext("accuracy"));
  } else if (!outdated) element.append(gettext("Had no choice that mattered"));
  return element;
}

/**
 * Each press goes to the next of these moves.
 * @param {Story} story
 * @param {Mark} mark
 * @param {number[]} plies
 */
function tallyOf({ table, visit, bringUp }, mark, plies) {
  const tally = part("button", "story__tally");
  tally.append(signOf(mark), interpolate(TALLIES[mark](plies.length), { count: plies.length }));
  tally.addEventListener("click", () => {
    bringUp();
    visit(plies.find((ply) => ply > table.timeline.ply) ?? plies[0]).catch(apologise);
  });
  return tally;
}
