// Which step of the game the board shows. Step 0 is the start, each ply is a step, and a final
// sweep is one more. The viewer follows the latest step until they go back.

import { swept } from "../board/board.js";
import { LETTERS } from "../board/labels.js";

/** @import { Board, Position, Sowing } from "../board/board.js" */
/** @import { State } from "../socket.js" */

/** After any other ending, an imported record may claim a score that no sweep made. */
const BY_THE_RULES = ["majority", "few_seeds", "no_move", "repetition", "move_limit"];

/**
 * The score after the sweep, if the game ended with one.
 * @param {State} state
 */
export function sweptScore({ result, stores }) {
  if (!result || !BY_THE_RULES.includes(result.reason)) return null;
  return result.score.some((seeds, side) => seeds !== stores[side]) ? result.score : null;
}

/**
 * How many moves two lines have in common, from the start.
 * @param {string} one
 * @param {string} other
 */
export function sharedPlies(one, other) {
  let plies = 0;
  while (plies < one.length && one[plies] === other[plies]) plies++;
  return plies;
}

export class Timeline {
  /** @type {Position[]} By ply, with gaps until the viewer first steps into one. */
  positions = [];
  /** @type {(number[] | undefined)[]} South's time and North's, by ply, with gaps too. */
  clocks = [];
  /** Settles when the seeds of the latest step have come to rest. */
  landed = Promise.resolve();
  /** @type {Promise<void> | null} */
  #loading = null;
  /** The step that the viewer asked for last, which may still be loading. */
  #wanted = 0;
  /** @type {Promise<boolean> | null} The move that is being acted out, as Board.play() gives it. */
  #sowing = null;
  /** @type {Sowing | null} The viewer's move, while it is on its way to the server. */
  #anticipated = null;
  #gains;
  #board;
  #state;
  #onStep;

  /**
   * @param {Board} board
   * @param {State} state
   * @param {number[]} gains The seeds that each move so far has captured.
   * @param {() => void} onStep
   */
  constructor(board, state, gains, onStep) {
    this.#gains = gains;
    this.#board = board;
    this.#state = state;
    this.#onStep = onStep;
    this.positions[state.ply] = state;
    this.step = this.#wanted = this.lastStep;
    board.show(this.position);
  }

  get lastStep() {
    return this.#state.ply + (sweptScore(this.#state) ? 1 : 0);
  }

  /** The sweep is no ply. */
  get ply() {
    return Math.min(this.step, this.#state.ply);
  }

  get isAtEnd() {
    return this.step === this.lastStep;
  }

  /** @returns {Position} */
  get position() {
    const score = sweptScore(this.#state);
    return score && this.isAtEnd ? swept(this.#state, score) : this.positions[this.step];
  }

  /**
   * The seeds that a move captured, unless a position beside it is still a gap.
   * @param {number} ply Counted from 1.
   * @returns {number | undefined}
   */
  gainAt(ply) {
    const [before, after] = [this.positions[ply - 1]?.stores, this.positions[ply]?.stores];
    return before && after ? after[0] + after[1] - before[0] - before[1] : this.#gains[ply - 1];
  }

  /**
   * @param {State} state
   * @param {boolean} isHeld Whether the board is showing other moves than the game's.
   */
  follow(state, isHeld) {
    const previous = this.#state;
    const isFollowing = this.#wanted === this.lastStep && !isHeld;
    const shared = sharedPlies(state.moves, previous.moves);
    const isContinuation = shared === previous.ply;
    if (!isContinuation) {
      this.positions = this.positions.slice(0, shared + 1);
      this.clocks = this.clocks.slice(0, shared + 1);
      this.#gains = this.#gains.slice(0, shared);
    }
    this.#state = state;
    this.positions[state.ply] = state;
    if (state.clock && state.ply === previous.ply + 1) this.clocks[state.ply] = [state.clock.south, state.clock.north];
    if (isContinuation) {
      // The computer may answer before the first of the player's seeds has fallen.
      if (isFollowing) this.#arriveAt(this.lastStep, state.origin === "computer" ? this.#sowing : null);
    } else if (!isFollowing && this.step <= shared) {
      this.restAt(this.step);
    } else {
      // After a takeback, even the same step may be another board.
      this.restAt(this.lastStep);
      if (!isHeld) this.#board.show(this.position);
    }
  }

  /**
   * Sows the viewer's move ahead of the server's answer, once any move before it has landed.
   * @param {string | null} letter Null when no move is on its way.
   */
  anticipate(letter) {
    const { legal, paths } = this.#state;
    const path = letter && paths[legal.indexOf(letter)];
    this.#anticipated = path ? { pit: LETTERS.indexOf(letter), path } : null;
    if (!this.#sowing) this.#board.anticipate(this.#anticipated);
  }

  /**
   * Moves to a step without drawing it.
   * @param {number} step
   */
  restAt(step) {
    this.step = this.#wanted = step;
  }

  /** @param {number} steps Negative to go back. */
  stepBy(steps) {
    return this.goTo(this.#wanted + steps);
  }

  /**
   * Rejects if the earlier positions cannot be fetched.
   * @param {number} target
   */
  async goTo(target) {
    const step = (this.#wanted = Math.max(0, Math.min(target, this.lastStep)));
    if (!this.#knows(step)) {
      try {
        await this.loadAll();
      } catch (error) {
        this.#wanted = this.step;
        throw error;
      }
      if (step !== this.#wanted || !this.positions[step]) return;
    }
    this.landed = this.#arriveAt(step);
    this.#onStep();
  }

  /** Acts out the latest move again, and any sweep. The position before it must be known. */
  replayLast() {
    this.step = this.#state.ply - 1;
    this.#board.show(this.position);
    this.landed = this.#arriveAt(this.lastStep);
  }

  /** Fills the gaps in `positions`. Rejects if they cannot be fetched. */
  async loadAll() {
    if ([...this.#state.moves].every((_, ply) => this.#knows(ply))) return;
    await (this.#loading ??= this.#load().finally(() => (this.#loading = null)));
  }

  async #load() {
    // A takeback meanwhile starts a new list, which this reply must not fill.
    const [known, times] = [this.positions, this.clocks];
    const { fetchJson } = await import("../requests.js");
    /** @type {{positions: Position[], clocks: number[][] | null}} */
    const { positions, clocks } = await fetchJson(`/api/games/${this.#state.id}/positions`);
    positions.forEach((position, ply) => (known[ply] ??= position));
    clocks?.forEach((clock, ply) => (times[ply] ??= clock));
  }

  /** @param {number} step */
  #knows(step) {
    const { ply, control } = this.#state;
    return step >= ply || Boolean(this.positions[step] && (!control || this.clocks[step]));
  }

  /**
   * A single move forward, or the sweep, is acted out. Anything further is a jump.
   * @param {number} step
   * @param {Promise<boolean> | null} [earlier] A move to see whole first.
   */
  async #arriveAt(step, earlier) {
    const from = this.step;
    if (step === from) return;
    this.step = this.#wanted = step;
    const { ply } = this;
    const score = step > ply && sweptScore(this.#state);
    if (step < from || ply > from + 1) return this.#board.show(this.position);
    const hasLanded = ply === from || (await this.#play(this.positions[ply], earlier));
    if (score && hasLanded && this.step === step) await this.#board.sweep(score);
  }

  /**
   * Whatever cuts the earlier move short shows a position of its own, and this one is dropped.
   * @param {Position} position
   * @param {Promise<boolean> | null} [earlier]
   */
  async #play(position, earlier) {
    const play = () => this.#board.play(position);
    const sowing = (this.#sowing = earlier?.then((hasLanded) => hasLanded && play()) ?? play());
    const hasLanded = await sowing;
    if (this.#sowing === sowing) {
      this.#sowing = null;
      this.#board.anticipate(this.#anticipated);
    }
    return hasLanded;
  }
}
