// What there is to say of the move on the board, and the ways on from it.

import { byId } from "../../by-id.js";
import { gettext, interpolate } from "../../i18n.js";
import { apologise } from "../../live/move-list.js";
import { announce, keepFocus } from "../../live/page.js";
import { headingOf, markPits, quoted } from "./marks.js";

/** @import { Analysis, Verdict } from "./analysis.js" */
/** @import { Autoplay } from "./autoplay.js" */
/** @import { Story } from "./main.js" */

/**
 * @param {Story} story
 * @param {Autoplay} autoplay
 * @returns {(analysis: Analysis | null) => void} Gives it the finished analysis, or takes that away.
 */
export function setUpVerdict({ match, table, toolbox, line, isOpen, visit, bringUp }, autoplay) {
  const { moves } = match.state;
  /** @type {Analysis | null} */
  let analysis = null;
  /** @type {{ply: number, moves: string} | null} The line that was last played out in place of a move. */
  let playedOut = null;
  let spoken = "";

  /** Whether the board is on that line, beyond the position that it starts from. */
  const isInLine = () =>
    Boolean(playedOut?.moves.startsWith(line.path) && line.path.length >= playedOut.ply);
  const plyInQuestion = () => (playedOut && isInLine() ? playedOut.ply : table.timeline.ply);
  /** At the result, nothing has been told yet, or all of it has. */
  const isAtResult = () => table.timeline.isAtEnd && !isInLine();

  function nextTurningPoint() {
    const plies = analysis?.turning_points.map(({ ply }) => ply) ?? [];
    return plies.find((ply) => ply > plyInQuestion()) ?? plies[0];
  }

  function show() {
    const ply = plyInQuestion();
    const isOnGame = !isInLine() && moves.startsWith(line.path);
    const verdict = (isOpen() && (isOnGame || isInLine()) && analysis?.verdicts[ply - 1]) || null;
    // A sweep has emptied the pits that the marks would point at.
    markPits(byId("board"), isOnGame && table.timeline.step === ply ? verdict : null);
    const isWorthSaying = verdict && (verdict.text || !isAtResult());
    const tried = gettext("These moves are your own. “Explore” shows what each pit is worth.");
    const otherwise = isOnGame ? overview(analysis) : tried;
    const words = isWorthSaying ? wordsOn(verdict) : otherwise;
    byId("verdict-heading").replaceChildren(...(verdict ? headingOf(match.state, verdict, ply) : []));
    byId("verdict-words").textContent = words;
    byId("verdict-why").hidden = !verdict?.grade || verdict.cause?.moves[0] !== verdict.played;
    byId("verdict-better").hidden = !verdict?.grade;
    byId("verdict-play").hidden = Boolean(verdict?.grade) && !autoplay.isPlaying;
    if (autoplay.isPlaying) byId("verdict-why").hidden = byId("verdict-better").hidden = true;
    byId("verdict-play").textContent = autoplay.isPlaying ? gettext("Pause") : gettext("Replay");
    showNext(ply);

    const news = verdict?.text ? `${byId("verdict-heading").textContent}. ${words}` : "";
    // After the move that it is about.
    if (news && news !== spoken) queueMicrotask(() => announce([news]));
    spoken = news;
  }

  /** @param {number} ply */
  function showNext(ply) {
    const next = nextTurningPoint();
    const isFirst = next === analysis?.turning_points[0]?.ply;
    let words = isFirst ? gettext("First turning point") : gettext("Next turning point");
    if (analysis?.turning_points.length === 1) words = gettext("The turning point");
    const isOnlyOne = isOpen() && next === ply && !isInLine() && table.timeline.step === ply;
    const button = byId("verdict-next");
    button.hidden = !next || isOnlyOne;
    if (button.textContent !== words) button.textContent = words;
    for (const card of byId("turning-points").querySelectorAll("button")) {
      card.setAttribute("aria-current", String(isOpen() && Number(card.value) === ply));
    }
  }

  /** @param {(verdict: Verdict) => string} lineOf */
  async function playOut(lineOf) {
    if (!analysis) return;
    const ply = plyInQuestion();
    const instead = lineOf(analysis.verdicts[ply - 1]);
    const whole = moves.slice(0, ply - 1) + instead;
    await line.open(ply - 1, instead);
    playedOut = { ply, moves: whole };
    autoplay.playTo(whole);
    // The button that was pressed has made way for this one.
    if (autoplay.isPlaying) byId("verdict-play").focus({ preventScroll: true });
  }

  /** It stops at each turning point, which takes longer to read than a move does to watch. */
  async function replay() {
    if (autoplay.isPlaying) return autoplay.stop();
    await visit(table.timeline.isAtEnd ? 0 : table.timeline.ply);
    const stop = analysis?.turning_points.find(({ ply }) => ply > table.timeline.ply);
    autoplay.playTo(moves.slice(0, stop?.ply));
  }

  /** @type {Record<string, () => Promise<void>>} */
  const actions = {
    why: () => playOut(({ cause }) => cause?.moves ?? ""),
    better: () => playOut(({ line }) => line),
    play: replay,
    next: () => visit(nextTurningPoint()),
  };
  for (const [name, action] of Object.entries(actions)) {
    byId(`verdict-${name}`).addEventListener("click", () => {
      action().catch(apologise);
      bringUp();
    });
  }

  /** Its buttons come and go, and the keyboard stays among them. */
  function showAndKeepFocus() {
    const focused = /** @type {HTMLElement | null} */ (byId("verdict").querySelector(":focus"));
    if (!line.moves) playedOut = null;
    show();
    if (!focused?.hidden) return;
    const buttons = [...byId("verdict").querySelectorAll("button")];
    buttons.reverse().find((button) => !button.hidden)?.focus({ preventScroll: true });
    keepFocus();
  }

  autoplay.onChange = showAndKeepFocus;
  toolbox.follow(showAndKeepFocus);
  table.follow(showAndKeepFocus);
  return (found) => {
    analysis = found;
    showAndKeepFocus();
  };
}

/** @param {Analysis | null} analysis */
function overview(analysis) {
  if (!analysis?.turning_points.length) return gettext("Step through the game, or replay it.");
  return gettext("See where the game turned, and what was better.");
}

/** @param {Verdict} verdict */
function wordsOn({ text, played, best, values }) {
  if (text) return text;
  let words = gettext("%(played)s hardly changed the chances. The computer prefers %(best)s.");
  if (played === best) words = gettext("%(played)s was the best move.");
  if (Object.keys(values).length === 1) words = gettext("%(played)s was the only legal move.");
  return interpolate(words, { played: quoted(played), best: quoted(best) });
}
