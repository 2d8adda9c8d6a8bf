// Which step of the game the board shows. Step 0 is the start, each ply is a step, and a final
// sweep is one more. The viewer follows the latest step until they go back.

import { swept } from "../board/board.js";
import { fetchJson } from "../requests.js";

/** @import { Board, Position } from "../board/board.js" */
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

export class Timeline {
  /** @type {Position[]} By ply, with gaps until the viewer first steps into one. */
  positions = [];
  /** Settles when the seeds of the latest step have come to rest. */
  landed = Promise.resolve();
  /** @type {Promise<void> | null} */
  #loading = null;
  /** The step that the viewer asked for last, which may still be loading. */
  #wanted = 0;
  /** @type {Promise<boolean> | null} The move that is being acted out, as Board.play() gives it. */
  #sowing = null;
  #board;
  #state;
  #onStep;

  /**
   * @param {Board} board
   * @param {State} state
   * @param {() => void} onStep
   */
  constructor(board, state, onStep) {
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

  /** @param {State} state */
  follow(state) {
    const wasAtEnd = this.#wanted === this.lastStep;
    const isContinuation = state.moves.startsWith(this.#state.moves);
    if (!isContinuation) this.positions = [];
    this.#state = state;
    this.positions[state.ply] = state;
    if (isContinuation) {
      // The computer may answer before the first of the player's seeds has fallen.
      if (wasAtEnd) this.#arriveAt(this.lastStep, state.origin === "computer" ? this.#sowing : null);
      return;
    }
    // After a takeback, even the same step may be another board.
    this.step = this.#wanted = this.lastStep;
    this.#board.show(this.position);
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
    if (step < this.#state.ply && !this.positions[step]) {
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
    if (Object.keys(this.positions).length > this.#state.ply) return;
    await (this.#loading ??= this.#load().finally(() => (this.#loading = null)));
  }

  async #load() {
    // A takeback meanwhile starts a new list, which this reply must not fill.
    const known = this.positions;
    /** @type {{positions: Position[]}} */
    const { positions } = await fetchJson(`/api/games/${this.#state.id}/positions`);
    positions.forEach((position, ply) => (known[ply] ??= position));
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
    if (this.#sowing === sowing) this.#sowing = null;
    return hasLanded;
  }
}
