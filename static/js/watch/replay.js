// Plays a finished game again on a tile, a move at a time.

import { turnAt } from "../live/narration.js";
import { fetchJson, timeout } from "../requests.js";

/** @import { Position } from "../board/board.js" */
/** @import { State } from "../socket.js" */

const MOVE_MS = 2600;

export class Replay {
  isPaused = false;
  /** @type {Position[] | null} */
  #positions = null;
  #ply = 0;
  #timer = 0;
  #isStopped = false;
  #last;
  #show;

  /**
   * @param {State} last The game as it ended.
   * @param {(state: State) => void} show
   */
  constructor(last, show) {
    this.#last = last;
    this.#show = show;
    this.#step();
  }

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  async #step() {
    const [last, ply] = [this.#last, this.#ply];
    // After a failure, the next step asks again.
    this.#positions ??= await fetchJson(`/api/games/${last.id}/positions`, undefined, timeout()).then(
      (reply) => reply.positions,
      () => null,
    );
    if (this.#isStopped) return;
    if (this.#positions && !(ply && (this.isPaused || document.hidden))) {
      if (ply === last.ply) return this.#show({ ...last, clock: null });
      const soFar = { ply, moves: last.moves.slice(0, ply), turn: turnAt(last, ply) };
      this.#show({ ...last, ...this.#positions[ply], ...soFar, status: "playing", result: null, clock: null });
      this.#ply++;
    }
    this.#timer = setTimeout(() => this.#step(), MOVE_MS);
  }
}
