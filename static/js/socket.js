// A match's socket, which finds out when it has died and reconnects by itself. Every state is
// whole, so coming back after a cut is the same as arriving.

/** @import { Choices, Position, Score, Side } from "./board/board.js" */

/**
 * @typedef {Side | "both" | null} Seat
 * @typedef {{winner: Side | null, reason: string, score: Score}} Result
 * @typedef {{kind: "draw" | "takeback" | "rematch", by: Side}} Offer
 * @typedef {{initial?: number, increment?: number, days?: number}} Control
 *
 * @typedef {object} MatchFacts
 * @property {"state"} type
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "finished" | "aborted"} status
 * @property {string} origin
 * @property {string} rules
 * @property {boolean} rated
 * @property {number | null} first_move_within
 * @property {number} ply
 * @property {string} moves
 * @property {Side} turn
 * @property {Record<Side, {name: string} | null>} players
 * @property {Result | null} result
 * @property {{south: number, north: number, running: Side | null} | null} clock
 * @property {Control | null} control
 * @property {Offer | null} offer
 * @property {string | null} rematch
 * @property {number[]} series
 *
 * @typedef {MatchFacts & Position & Choices} State
 * @typedef {{type: "hello", seat: Seat}} Hello
 * @typedef {{type: "presence", south: boolean, north: boolean, spectators: number}} Presence
 * @typedef {{type: "error", code: string, message: string}} Refusal
 * @typedef {{type: "chat", id: number, room: string, seat: Seat, name: string | null, text: string}} Line
 * @typedef {State | Hello | Presence | Refusal | Line | {type: "pong"}} Frame
 */

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 5000;
const CONNECT_WITHIN_MS = 8000;
// Together, these two are the longest that a dead socket goes unnoticed.
const PING_AFTER_MS = 4000;
const PONG_WITHIN_MS = 5000;
const PONG_ON_WAKING_MS = 1500;

export class MatchSocket {
  /** Whether this connection has brought a state. */
  isLive = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #heardAt = 0;
  /** There is always one next thing to do: ping, give up, or try again. */
  #timer = 0;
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
    document.addEventListener("visibilitychange", this.#wake);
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
    this.#after(CONNECT_WITHIN_MS, this.#retryLater);
    socket.onclose = this.#retryLater;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
  };

  close() {
    removeEventListener("online", this.reconnect);
    removeEventListener("offline", this.#retryLater);
    document.removeEventListener("visibilitychange", this.#wake);
    this.#hangUp();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#heardAt = Date.now();
    this.#after(PING_AFTER_MS, () => this.#ping(PONG_WITHIN_MS));
    if (frame.type === "error" && frame.code === "not_found") this.close();
    if (frame.type === "state" && !this.isLive) {
      this.isLive = true;
      this.#failures = 0;
      this.#onConnection?.(true);
    }
    this.#onFrame(frame);
  }

  /** @param {number} patience */
  #ping(patience) {
    this.send({ type: "ping" });
    this.#after(patience, this.#retryLater);
  }

  /** A socket that slept through a heartbeat is dead or out of date, and not worth asking. */
  #wake = () => {
    if (document.hidden) return;
    const hasSlept = Date.now() - this.#heardAt > PING_AFTER_MS + PONG_WITHIN_MS;
    if (this.isLive && !hasSlept) this.#ping(PONG_ON_WAKING_MS);
    else this.reconnect();
  };

  #retryLater = () => {
    this.#hangUp();
    this.#onConnection?.(false);
    // The jitter keeps a restarted server from meeting all its clients in one instant.
    const wait = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), this.reconnect);
  };

  /**
   * @param {number} wait
   * @param {() => void} action
   */
  #after(wait, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, wait);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.isLive = false;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
