// Moves that leave the game at some ply, to be tried on the board or stepped through. The server
// judges each position from the very start, so that repetition counts as it would have in play.
//
//   line.takeBoard();        pits can now be pressed, and the step buttons walk the line
//   line.open(12, "cDa");    a ready line from after ply 12, with its first move played
//   line.visit("FacD");      wherever these moves lead from the start
//   line.releaseBoard();

import { judge } from "../board/judge.js";
import { barHint, pitLetter } from "../board/labels.js";
import { gettext, interpolate } from "../i18n.js";
import { headline, moveReport, playerName, story, turnAt } from "../live/narration.js";
import { announce, refuseOffline, showRefusal } from "../live/page.js";
import { sharedPlies } from "../live/timeline.js";

/** @import { Judged } from "../board/judge.js" */
/** @import { LiveMatch } from "../live/live-match.js" */
/** @import { Table } from "../live/table.js" */

export class Line {
  /** Empty while the board follows the game. */
  moves = "";
  /** How many of them the board shows. */
  depth = 0;
  /** @type {(path: string) => string} The line to offer beyond some moves, from the start. */
  onward = (path) => path;
  /** The game's moves before the fork, which a takeback may since have undone. */
  #stem = "";
  /** @type {Map<string, Judged>} By all the moves that lead there. */
  #judged = new Map();
  /** Grows with each wish of the viewer's, so that a slow answer to an older one is dropped. */
  #wish = 0;
  #isAsking = false;
  #match;
  #table;

  /**
   * @param {LiveMatch} match
   * @param {Table} table
   * @param {string} start The game's first position, as FEN.
   */
  constructor(match, table, start) {
    this.#match = match;
    this.#table = table;
    this.start = start;
    table.follow(() => this.#askForChoices());
  }

  /** The ply of the game that the line starts from. */
  get fork() {
    return this.#table.timeline.ply;
  }

  /** All the moves that lead to the board, from the start of the game. */
  get path() {
    if (this.moves) return this.#stem + this.moves.slice(0, this.depth);
    return this.#match.state.moves.slice(0, this.fork);
  }

  /** The same, and on to the end of the line. */
  get end() {
    return this.path + this.moves.slice(this.depth);
  }

  /** What may be played on the board, once the server has said. */
  get choices() {
    const { state } = this.#match;
    // A crowd that follows a game need not ask about what the socket has just told it.
    if (state.status === "playing" && this.path === state.moves) return state;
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
    const state = { ...this.#match.state, ...judged };
    // A board with no match behind it has no game to differ from.
    const text = state.id ? gettext("What if: %(standing)s") : "%(standing)s";
    const toMove = interpolate(gettext("%(name)s to move"), { name: playerName(state, state.turn) });
    const heading = interpolate(text, { standing: state.result ? headline(state, null) : toMove });
    return [heading, moveReport(state, judged, pitLetter), ...story(state, false)];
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
    this.takeBoard();
    await this.#show(ply, this.path + moves, 1);
  }

  /**
   * @param {string} path From the start. It may be the game's own moves.
   * @param {string} end
   */
  async visit(path, end = this.onward(path)) {
    const fork = sharedPlies(path, this.#match.state.moves);
    await this.#show(fork, end, path.length - fork);
  }

  /** Keeps the line on the board while the game goes on, or is taken back. */
  follow() {
    if (!this.moves) return;
    const [{ path, end }, { timeline }, { moves }] = [this, this.#table, this.#match.state];
    let fork = sharedPlies(path, moves);
    if (fork === this.#stem.length && fork === this.fork) return;
    // Some moves of the game may never have come here.
    while (fork >= 0 && !timeline.positions[fork]) fork--;
    if (fork < 0) return void this.#table.goTo(Infinity);
    const isPlayed = fork === path.length && moves.startsWith(end);
    this.#settle(fork, isPlayed ? path : end, path.length - fork);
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
    const { fork, depth, path, end } = this;
    const here = this.choices ?? (await this.#reach(path));
    if (!here) return;
    if (pit in here.barred) return showRefusal(barHint(here.barred[pit]));
    if (!here.legal.includes(pit)) return;
    const isOnLine = end.startsWith(path + pit);
    if (!depth && !isOnLine && pit === this.#match.state.moves[fork]) return this.#table.goTo(fork + 1);
    this.#table.board.lift(pit);
    await this.#show(fork, isOnLine ? end : this.onward(path + pit), depth + 1);
  }

  /** @param {number} steps Negative to go back, which past the fork goes on into the game. */
  async stepBy(steps) {
    if (this.moves && (this.depth > 0 || steps > 0 || !this.fork)) return this.goTo(this.depth + steps);
    this.leave();
    await this.#table.timeline.stepBy(steps);
  }

  /** @param {number} depth */
  async goTo(depth) {
    await this.#show(this.fork, this.end, Math.max(0, Math.min(depth, this.moves.length)));
  }

  /**
   * Rejects if the server cannot be reached.
   * @param {string} path From the start.
   */
  async judge(path) {
    const judged = this.#judged.get(path) ?? (await judge(this.#match.state.rules, this.start, path));
    this.#judged.set(path, judged);
    return judged;
  }

  /**
   * @param {number} fork
   * @param {string} end The whole line, from the start.
   * @param {number} depth
   */
  async #show(fork, end, depth) {
    const table = this.#table;
    const path = end.slice(0, fork + depth);
    if (!(await this.#reach(path, fork))) return;
    const isNextMove = path !== "" && path.slice(0, -1) === this.path;
    const { moves } = this.#match.state;
    // The move that it leaves from may have been taken back meanwhile.
    if (!moves.startsWith(end.slice(0, fork))) return table.board.lift(null);
    this.#settle(fork, end, depth);
    if (isNextMove) table.board.play(this.position);
    else table.board.show(this.position);
    table.render();
    announce(table.standing);
  }

  /**
   * @param {number} fork
   * @param {string} end
   * @param {number} depth
   */
  #settle(fork, end, depth) {
    this.#table.timeline.restAt(fork);
    [this.#stem, this.moves, this.depth] = [end.slice(0, fork), end.slice(fork), depth];
  }

  /**
   * @param {string} path
   * @param {number} fork
   * @returns {Promise<Judged | null>} Null if no answer came, or the viewer has moved on.
   */
  async #reach(path, fork = this.fork) {
    const wish = ++this.#wish;
    const { timeline } = this.#table;
    try {
      const [judged] = await Promise.all([this.judge(path), timeline.positions[fork] ?? timeline.loadAll()]);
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
    const judged = await this.judge(this.path).catch(() => null);
    this.#isAsking = false;
    if (judged) this.#table.render();
  }
}
