// The story of a finished match, wired together: when it is asked for, and what shows meanwhile.

import { byId } from "../../by-id.js";
import { gettext } from "../../i18n.js";
import { markCurrent } from "../../live/move-list.js";
import { announce, keepFocus } from "../../live/page.js";
import { reasonOf } from "../../requests.js";
import { analyse, readAnalysis } from "./analysis.js";
import { Autoplay } from "./autoplay.js";
import { setUpChances } from "./chances.js";
import { markMoves } from "./marks.js";
import { showPlayers } from "./players.js";
import { showTurningPoints } from "./turning-points.js";
import { setUpVerdict } from "./verdict.js";

/** @import { Review } from "../main.js" */
/** @import { Analysis } from "./analysis.js" */

/**
 * What each part of the story is given.
 * @typedef {object} Telling
 * @property {() => boolean} isOpen Whether the story has the board.
 * @property {(step: number) => Promise<void>} visit Opens the story at a step of the game.
 * @property {() => void} bringUp Scrolls to the board and what is said right under it.
 *
 * @typedef {Review & Telling} Story
 */

const TOOL = "analysis";
/** A warm computer has drawn its first chart well before this. */
const WARMING_UP_AFTER_MS = 2500;
/** Here the result has a column of its own, so the story can open without hiding it. */
const wide = matchMedia("(min-width: 960px) and (min-height: 501px)");

/** @param {Review} review */
export function setUpStory(review) {
  const { match, table, toolbox } = review;
  const { id } = match.state;
  const pane = byId("story-pane");
  const isOpen = () => toolbox.tool === TOOL;
  /** @type {Story} */
  const story = { ...review, isOpen, visit, bringUp };
  const drawChances = setUpChances(story);
  const showVerdicts = setUpVerdict(story, new Autoplay(story));
  let isAsked = false;

  /** @param {number} step */
  function visit(step) {
    if (!isOpen()) {
      toolbox.open(TOOL);
      bringUp();
    }
    return table.goTo(step);
  }

  /** @param {Analysis} analysis */
  function show(analysis) {
    const isDone = analysis.status === "done";
    drawChances(analysis);
    pane.classList.toggle("story--told", isDone);
    if (isDone) showTurningPoints(story, analysis);
    if (isDone) showPlayers(story, analysis);
    markMoves(isDone ? analysis.verdicts : []);
    markCurrent(byId("moves"), table.timeline.step); // The marks have pushed it along.
    showVerdicts(isDone ? analysis : null);
  }

  async function askFor() {
    isAsked = true;
    const began = performance.now();
    showWait(gettext("Asking the computer…"), 0);
    try {
      for await (const analysis of analyse(id)) {
        show(analysis);
        if (analysis.status === "done") continue;
        showWait(waitingWords(analysis, performance.now() - began), analysis.progress);
      }
      showWait("", null);
      if (isOpen()) announce([gettext("The story of the game is ready.")]);
      else offer();
    } catch (error) {
      showWait(reasonOf(error), null);
      byId("story-retry").hidden = false;
    }
  }

  /** Whoever only passes by, a robot included, is shown a story that exists and starts none. */
  async function lookFor() {
    const analysis = await readAnalysis(id).catch(() => null);
    if (isAsked || analysis?.status !== "done" || analysis.outdated) return;
    isAsked = true;
    show(analysis);
    showWait("", null);
    offer();
  }

  async function offer() {
    // The board changes size as the story opens, so the last seeds land first.
    await table.timeline.landed;
    if (!toolbox.tool && wide.matches) toolbox.open(TOOL);
  }

  function follow() {
    if (isOpen() && !isAsked) askFor();
    // With no tool open it waits under the result, which it must not push out of view.
    pane.hidden = !isAsked || !(isOpen() || !toolbox.tool);
    pane.classList.toggle("story--open", isOpen());
  }

  /**
   * @param {string} words
   * @param {number | null} progress Null when nothing is under way.
   */
  function showWait(words, progress) {
    const status = byId("story-status");
    // A screen reader would say the same words again.
    if (status.textContent !== words) status.textContent = words;
    Object.assign(byId("story-progress"), { hidden: progress === null, value: progress ?? 0 });
    byId("story-wait").hidden = !words;
    byId("story-retry").hidden = true;
    follow();
    keepFocus();
  }

  byId("story-retry").addEventListener("click", askFor);
  byId("story-times").hidden = !review.notes.times.length;
  const showTimes = () => import("./times.js").then(({ setUpTimes }) => setUpTimes(story));
  byId("story-times").addEventListener("toggle", showTimes, { once: true });
  toolbox.follow(follow);
  if (match.seat || isOpen()) askFor();
  else lookFor();
}

/** On a phone, the verdict needs the room of the site's header. */
function bringUp() {
  scrollTo(0, wide.matches ? 0 : byId("match").offsetTop);
}

/**
 * @param {Analysis} analysis
 * @param {number} waited In milliseconds.
 */
function waitingWords({ status, verdicts }, waited) {
  const isLong = waited > WARMING_UP_AFTER_MS;
  if (isLong && !verdicts.length) return gettext("The computer is warming up. The story will appear by itself.");
  if (isLong && status === "queued") return gettext("Other games are ahead. The story will appear by itself.");
  return gettext("Looking for the turning points…");
}
