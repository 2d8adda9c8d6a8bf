// The moves that the game turned on: each with the board before it, and what happened.

import { Board } from "../../board/board.js";
import { part } from "../../board/hollow.js";
import { byId } from "../../by-id.js";
import { gettext } from "../../i18n.js";
import { apologise } from "../../live/move-list.js";
import { headingOf, markPits } from "./marks.js";

/** @import { Analysis, Verdict } from "./analysis.js" */
/** @import { Story } from "./main.js" */

/** In fewer plies than this, to have made no error is no feat. */
const FULL_GAME = 10;

/**
 * @param {Story} story
 * @param {Analysis} analysis
 */
export function showTurningPoints(story, { verdicts, turning_points }) {
  const cards = turning_points.map(({ ply }) => cardOf(story, verdicts[ply - 1], ply, true));
  byId("turning-points").replaceChildren(...cards);
  byId("story-key").hidden = !cards.length;

  const clean = gettext("No turning point: the computer found no error by either player.");
  const short = gettext("The game ended before anything could turn it.");
  byId("story-none").textContent = verdicts.length < FULL_GAME ? short : clean;
  byId("story-none").hidden = Boolean(cards.length);

  const finds = verdicts.filter(({ only_move }) => only_move);
  const [finest] = finds.sort((one, other) => leadOf(other) - leadOf(one));
  const praise = finest ? [cardOf(story, finest, verdicts.indexOf(finest) + 1, false)] : [];
  byId("story-praise").replaceChildren(...praise);
}

/**
 * How much more chance the best pit has than the next.
 * @param {Verdict} verdict
 */
function leadOf({ values }) {
  const chances = Object.values(values).map(({ chance }) => chance);
  const [best, next] = chances.sort((one, other) => other - one);
  return best - next;
}

/**
 * @param {Story} story
 * @param {Verdict} verdict
 * @param {number} ply
 * @param {boolean} hasBoard
 */
function cardOf(story, verdict, ply, hasBoard) {
  const button = Object.assign(document.createElement("button"), { value: String(ply) });
  button.append(...headingOf(story.match.state, verdict, ply));
  button.addEventListener("click", () => {
    story.bringUp();
    story.visit(ply).catch(apologise);
  });
  const card = part("li", "turning-point");
  card.append(button, Object.assign(part("p", ""), { textContent: verdict.text }));
  if (hasBoard) button.after(diagramOf(story, verdict, ply));
  return card;
}

/**
 * @param {Story} story
 * @param {Verdict} verdict
 * @param {number} ply
 */
function diagramOf({ match, table: { timeline } }, verdict, ply) {
  const element = part("div", "board");
  timeline.loadAll().then(
    () => {
      const board = new Board(element, { bottom: match.seat === "north" ? "north" : "south", lettered: true });
      board.show({ ...timeline.positions[ply - 1], last: null });
      markPits(element, verdict);
    },
    // The sentence stands without it, and pressing the card tries again on the large board.
    () => element.remove(),
  );
  return element;
}
