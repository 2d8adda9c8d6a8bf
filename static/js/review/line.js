// Moves that leave the game at some ply, to be tried on the board or stepped through. The server
// judges each position from the very start, so that repetition counts as it would have in play.
//
//   line.takeBoard();        pits can now be pressed, and the step buttons walk the line
//   line.open(12, "cDa");    a ready line from after ply 12, with its first move played
//   line.releaseBoard();

import { judge } from "../board/judge.js";
import { barHint, sideName } from "../board/labels.js";
import { gettext, interpolate } from "../i18n.js";
import { headline, moveReport, story, turnAt } from "../live/narration.js";
import { announce, refuseOffline, showRefusal } from "../live/page.js";

/** @import { Judged } from "../board/judge.js" */
/** @import { LiveMatch } from "../live/live-match.js" */
/** @import { Table } from "../live/table.js" */

export class Line {
  /** Empty while the board follows the game. */
  moves = "";
  /** How many of them the board shows. */
  depth = 0;
  /** @type {Map<string, Judged>} By all the moves that lead there. */
  #judged = new Map();
  /** Grows with each wish of the viewer's, so that a slow answer to an older one is dropped. */
  #wish = 0;
  #isAsking = false;
  #match;
  #table;
  #start;

  /**
   * @param {LiveMatch} match
   * @param {Table} table
   * @param {string} start The game's first position, as FEN.
   */
  constructor(match, table, start) {
    this.#match = match;
    this.#table = table;
    this.#start = start;
    table.follow(() => this.#askForChoices());
  }

  /** The ply of the game that the line starts from. */
  get fork() {
    return this.#table.timeline.ply;
  }

  /** All the moves that lead to the board, from the start of the game. */
  get path() {
    return this.#path(this.moves.slice(0, this.depth));
  }

  /** What may be played on the board, once the server has said. */
  get choices() {
    return this.#judged.get(this.path) ?? null;
  }

  get position() {
    return (this.depth && this.choices) || this.#table.timeline.position;
  }

  /** The position on the board, before any sweep, and who is to move. */
  get setup() {
    const { pits, stores } = (this.depth && this.choices) || this.#table.timeline.positions[this.fork];
    return { pits, stores, turn: turnAt(this.#match.state, this.fork + this.depth) };
  }

  /** A heading and its sentences, or null where the board shows the game itself. */
  get standing() {
    const judged = this.depth && this.choices;
    if (!judged) return null;
    // As if at one device: these are not the players' moves, so they bear the sides' names.
    const state = { ...this.#match.state, ...judged, origin: "one_device" };
    if (judged.result) return [headline(state, null), moveReport(state, judged), ...story(state, false)];
    const heading = interpolate(gettext("What if: %(side)s to move"), { side: sideName(judged.turn) });
    return [heading, moveReport(state, judged)];
  }

  takeBoard() {
    this.#table.line = this;
    this.#table.render();
  }

  releaseBoard() {
    this.leave();
    this.#table.line = null;
    this.#table.render();
  }

  /**
   * @param {number} ply
   * @param {string} moves
   */
  async open(ply, moves) {
    await this.#table.goTo(ply);
    // The viewer may have stepped elsewhere while the positions loaded.
    if (this.fork !== ply) return;
    this.moves = moves;
    this.takeBoard();
    await this.goTo(1);
  }

  /** Goes back to where the line left the game. */
  leave() {
    this.#wish++;
    const wasAway = this.depth > 0;
    [this.moves, this.depth] = ["", 0];
    if (wasAway) this.#table.board.show(this.position);
  }

  /** @param {string} pit */
  async press(pit) {
    const before = this.moves.slice(0, this.depth);
    const here = this.choices ?? (await this.#reach(before));
    if (!here) return;
    if (pit in here.barred) return showRefusal(barHint(here.barred[pit]));
    if (!here.legal.includes(pit)) return;
    if (!this.moves && pit === this.#match.state.moves[this.fork]) return this.stepBy(1);
    this.#table.board.lift(pit);
    await this.#show(before + pit);
  }

  /** @param {number} steps Negative to go back, which past the fork goes on into the game. */
  async stepBy(steps) {
    if (this.moves && (this.depth > 0 || steps > 0)) return this.goTo(this.depth + steps);
    this.leave();
    await this.#table.timeline.stepBy(steps);
  }

  /** @param {number} depth */
  async goTo(depth) {
    await this.#show(this.moves.slice(0, Math.max(0, depth)));
  }

  /** @param {string} moves From the fork. */
  async #show(moves) {
    const table = this.#table;
    if (!(await this.#reach(moves))) return;
    const isNextMove = moves.length === this.depth + 1;
    if (!this.moves.startsWith(moves)) this.moves = moves;
    this.depth = moves.length;
    if (isNextMove) table.board.play(this.position);
    else table.board.show(this.position);
    table.render();
    announce(table.standing);
  }

  /**
   * @param {string} moves From the fork.
   * @returns {Promise<Judged | null>} Null if no answer came, or the viewer has moved on.
   */
  async #reach(moves) {
    const wish = ++this.#wish;
    try {
      const judged = await this.#judge(this.#path(moves));
      return wish === this.#wish ? judged : null;
    } catch {
      this.#table.board.lift(null);
      refuseOffline();
      return null;
    }
  }

  /** One question at a time, however fast the viewer steps. */
  async #askForChoices() {
    if (this.#table.line !== this || this.choices || this.#isAsking) return;
    this.#isAsking = true;
    // Pressing a pit asks again, and says so if that fails too.
    const judged = await this.#judge(this.#path("")).catch(() => null);
    this.#isAsking = false;
    if (judged) this.#table.render();
  }

  /** @param {string} path */
  async #judge(path) {
    const judged = this.#judged.get(path) ?? (await judge(this.#match.state.rules, this.#start, path));
    this.#judged.set(path, judged);
    return judged;
  }

  /** @param {string} moves From the fork. */
  #path(moves) {
    return this.#match.state.moves.slice(0, this.fork) + moves;
  }
}
