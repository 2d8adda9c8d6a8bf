// A match's socket, which reconnects by itself. Every state is whole, so coming back after a cut
// is the same as arriving.

/** @import { Choices, Position, Score, Side } from "./board/board.js" */

/**
 * @typedef {Side | "both" | null} Seat
 * @typedef {{winner: Side | null, reason: string, score: Score}} Result
 *
 * @typedef {object} MatchFacts
 * @property {"state"} type
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "finished" | "aborted"} status
 * @property {string} origin
 * @property {number} ply
 * @property {string} moves
 * @property {Side} turn
 * @property {Record<Side, {name: string} | null>} players
 * @property {Result | null} result
 *
 * @typedef {MatchFacts & Position & Choices} State
 * @typedef {{type: "hello", seat: Seat}} Hello
 * @typedef {{type: "presence", south: boolean, north: boolean, spectators: number}} Presence
 * @typedef {{type: "error", code: string, message: string}} Refusal
 * @typedef {State | Hello | Presence | Refusal} Frame
 */

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 5000;

export class MatchSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #url;
  #onFrame;
  #onConnection;

  /**
   * @param {string} id
   * @param {object} options
   * @param {(frame: Frame) => void} options.onFrame
   * @param {(isOnline: boolean) => void} [options.onConnection]
   * @param {boolean} [options.glance] Get states only, and do not count as a spectator.
   */
  constructor(id, { onFrame, onConnection, glance = false }) {
    this.#url = `${location.origin.replace("http", "ws")}/ws/games/${id}${glance ? "?glance" : ""}`;
    this.#onFrame = onFrame;
    this.#onConnection = onConnection;
    addEventListener("online", this.reconnect);
    addEventListener("offline", this.#retryLater);
    this.reconnect();
  }

  /**
   * @param {object} message
   * @returns {boolean} False if there was no connection to send it on.
   */
  send(message) {
    const socket = this.#socket;
    if (!socket || this.#failures) return false;
    const send = () => socket.send(JSON.stringify(message));
    // On a slow link, a button can be pressed before the first handshake is through.
    if (socket.readyState === WebSocket.CONNECTING) socket.addEventListener("open", send);
    else send();
    return true;
  }

  /** Starts afresh, with whatever cookie the browser has now. */
  reconnect = () => {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => this.#onConnection?.(true);
    socket.onclose = this.#retryLater;
    socket.onmessage = ({ data }) => {
      /** @type {Frame} */
      const frame = JSON.parse(data);
      if (frame.type === "state") this.#failures = 0;
      if (frame.type === "error" && frame.code === "not_found") this.close();
      this.#onFrame(frame);
    };
  };

  close() {
    removeEventListener("online", this.reconnect);
    removeEventListener("offline", this.#retryLater);
    this.#hangUp();
  }

  #retryLater = () => {
    this.#hangUp();
    this.#onConnection?.(false);
    // The jitter keeps a restarted server from meeting all its clients in one instant.
    const wait = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retry = setTimeout(this.reconnect, wait * (0.5 + Math.random() / 2));
  };

  #hangUp() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
