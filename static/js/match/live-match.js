// The match as the server last told it, the viewer's seat, and the one move that is on its way.

import { MatchSocket } from "../socket.js";

/** @import { Frame, Presence, Seat, State } from "../socket.js" */

/**
 * @typedef {object} Listeners
 * @property {(previous: State) => void} onState
 * @property {() => void} onSeat
 * @property {() => void} onPending A move has set out, or has been refused.
 * @property {(presence: Presence) => void} onPresence
 * @property {(message: string) => void} onRefusal
 * @property {(isOnline: boolean) => void} onConnection
 */

export class LiveMatch {
  /** @type {{type: "move", pit: string, ply: number, version: number} | null} */
  pending = null;
  #isCatchingUp = true;
  #listeners;
  #socket;

  /**
   * @param {State} state
   * @param {Seat} seat
   * @param {Listeners} listeners
   */
  constructor(state, seat, listeners) {
    this.state = state;
    this.seat = seat;
    this.#listeners = listeners;
    this.#socket = new MatchSocket(state.id, {
      onFrame: (frame) => this.#receive(frame),
      onConnection: (isOnline) => {
        this.#isCatchingUp = true;
        listeners.onConnection(isOnline);
      },
    });
  }

  get mayMove() {
    const isOurTurn = this.seat === "both" || this.seat === this.state.turn;
    return this.state.status === "playing" && isOurTurn && !this.pending;
  }

  /**
   * Keeps the move until a state shows what became of it. It names its ply, so the server
   * plays it once however often it is sent.
   * @param {string} pit
   */
  move(pit) {
    this.pending = { type: "move", pit, ply: this.state.ply, version: this.state.version };
    if (!this.#isCatchingUp) this.#socket.send(this.pending);
    this.#listeners.onPending();
  }

  /**
   * @param {{type: string}} action
   * @returns {boolean} False if there was no connection to send it on.
   */
  send(action) {
    return this.#socket.send(action);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "state") this.#advance(frame);
    if (frame.type === "presence") this.#listeners.onPresence(frame);
    if (frame.type === "hello" && frame.seat !== this.seat) {
      this.seat = frame.seat;
      this.#listeners.onSeat();
    }
    // A stale move that a state has already answered is no news to anyone.
    if (frame.type === "error" && (this.pending || frame.code !== "stale")) {
      this.pending = null;
      this.#listeners.onPending();
      this.#listeners.onRefusal(frame.message);
    }
  }

  /** @param {State} state */
  #advance(state) {
    const previous = this.state;
    if (state.version >= previous.version) this.state = state;
    if (this.state.ply !== this.pending?.ply || this.state.status !== "playing") {
      this.pending = null;
    }
    if (this.#isCatchingUp && this.pending) this.#socket.send(this.pending);
    this.#isCatchingUp = false;
    this.#listeners.onState(previous);
  }
}
