// A socket that finds out when it has died and reconnects by itself, and a match's use of it. Every
// state is whole, so coming back after a cut is the same as arriving.

/** @import { Choices, Position, Score, Side } from "./board/board.js" */
/** @import { CommentaryFrame } from "./relay/commentary.js" */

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
 * @property {boolean} private
 * @property {number | null} first_move_within
 * @property {number} ply
 * @property {string} moves
 * @property {number[][]} paths Where each seed of each legal pit falls.
 * @property {Side} turn
 * @property {Record<Side, {name: string} | null>} players
 * @property {Result | null} result
 * @property {{south: number, north: number, running: Side | null} | null} clock
 * @property {Control | null} control
 * @property {Offer | null} offer
 * @property {string | null} rematch
 * @property {number[]} series
 * @property {true} [declined]
 * @property {string} [event]
 * @property {Record<Side, string[]>} may
 * @property {{side: Side, level: number} | null} computer
 *
 * @typedef {MatchFacts & Position & Choices} State
 * @typedef {{type: "hello", seat: Seat}} Hello
 * @typedef {{type: "presence", south: boolean, north: boolean, spectators: number, after_outage?: boolean}} Presence
 * @typedef {{type: "error", code: string, message: string, ref?: string}} Refusal
 * @typedef {{type: "chat", id: number, room: string, seat: Seat, name: string | null, text: string}} Line
 * @typedef {{type: "chat_hidden", id: number}} LineHidden
 * @typedef {{type: "ack", ref: string, line?: Line}} Ack
 * @typedef {State | Hello | Presence | Refusal | Line | LineHidden | Ack | CommentaryFrame | {type: "pong"}} Frame
 */

const SESSION_ENDED = 4401;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 5000;
const CONNECT_WITHIN_MS = 8000;
const ANSWER_WITHIN_MS = 4000;
// Together, these two are the longest that a dead socket goes unnoticed.
const PING_AFTER_MS = 4000;
const PONG_WITHIN_MS = 5000;
const PONG_ON_WAKING_MS = 1500;

/**
 * @template T
 * @typedef {object} Listeners
 * @property {(frame: T) => void} onFrame
 * @property {(isOnline: boolean) => void} [onConnection]
 * @property {() => void} [onSessionEnd] As at a logout. The socket reconnects all the same.
 */

/** @template {{type: string}} T The frames that the server sends. */
export class LastingSocket {
  /** Whether this connection has brought its greeting. */
  isLive = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #heardAt = 0;
  #pingedAt = 0;
  #isAnswerDue = false;
  /** @type {AbortController | null} */
  #probe = null;
  /** There is always one next thing to do: ping, give up, or try again. */
  #timer = 0;
  #url;
  #greeting;
  #onFrame;
  #onConnection;
  #onSessionEnd;

  /**
   * @param {string} path
   * @param {T["type"]} greeting The type of the frame that makes a connection live.
   * @param {Listeners<T>} listeners
   */
  constructor(path, greeting, { onFrame, onConnection, onSessionEnd }) {
    this.#url = location.origin.replace("http", "ws") + path;
    this.#greeting = greeting;
    this.#onFrame = onFrame;
    this.#onConnection = onConnection;
    this.#onSessionEnd = onSessionEnd;
    addEventListener("online", this.reconnect);
    addEventListener("offline", this.#retryLater);
    document.addEventListener("visibilitychange", this.#wake);
    this.reconnect();
  }

  /**
   * Does nothing unless the connection is live. The server answers every message, so silence
   * after one means that the link is dead.
   * @param {object} message
   */
  send(message) {
    if (!this.isLive) return;
    this.#socket?.send(JSON.stringify(message));
    if (!this.#isAnswerDue) this.#after(ANSWER_WITHIN_MS, this.#retryLater);
    this.#isAnswerDue = true;
  }

  /** Starts afresh, with whatever cookie the browser has now. */
  reconnect = () => {
    this.#hangUp();
    // After a single cut the server is most likely there, and a probe would cost a round trip.
    if (this.#failures > 1) this.#openOnceReachable();
    else this.#open();
  };

  close() {
    removeEventListener("online", this.reconnect);
    removeEventListener("offline", this.#retryLater);
    document.removeEventListener("visibilitychange", this.#wake);
    this.#hangUp();
  }

  /** Firefox delays each WebSocket after failed ones, by up to a minute, but delays no request. */
  async #openOnceReachable() {
    const { signal } = (this.#probe = new AbortController());
    this.#after(ANSWER_WITHIN_MS, this.#retryLater);
    const response = await fetch("/healthz", { method: "HEAD", signal }).catch(() => null);
    if (signal.aborted) return;
    this.#probe = null;
    // A proxy answers with a 502 for a server that is down.
    if (response && response.status < 500) this.#open();
    else this.#retryLater();
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#after(CONNECT_WITHIN_MS, this.#retryLater);
    socket.onclose = ({ code }) => {
      this.#retryLater();
      if (code === SESSION_ENDED) this.#onSessionEnd?.();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
  }

  /** @param {T} frame */
  #receive(frame) {
    this.#heardAt = Date.now();
    this.#isAnswerDue = false;
    const sincePing = Math.min(PING_AFTER_MS, Math.abs(Date.now() - this.#pingedAt));
    this.#after(PING_AFTER_MS - sincePing, () => this.#ping(PONG_WITHIN_MS));
    if (frame.type === this.#greeting && !this.isLive) {
      this.isLive = true;
      this.#failures = 0;
      this.#onConnection?.(true);
    }
    this.#onFrame(frame);
  }

  /**
   * Pings also tell the server that the player is looking, and so needs no notification.
   * @param {number} wait
   */
  #ping(wait) {
    if (this.isLive) this.#pingedAt = Date.now();
    this.send({ type: "ping", hidden: document.hidden });
    this.#after(wait, this.#retryLater);
  }

  /** A socket that slept through a heartbeat is dead or out of date, and not worth asking. */
  #wake = () => {
    if (document.hidden) return this.isLive && this.#ping(PONG_WITHIN_MS);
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
    this.#probe?.abort();
    this.isLive = false;
    this.#pingedAt = 0;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}

/** @extends {LastingSocket<Frame>} */
export class MatchSocket extends LastingSocket {
  /**
   * @param {string} id
   * @param {Listeners<Frame>} listeners
   */
  constructor(id, listeners) {
    super(`/ws/games/${id}`, "state", {
      ...listeners,
      onFrame: (frame) => {
        if (frame.type === "error" && frame.code === "not_found") this.close();
        listeners.onFrame(frame);
      },
    });
  }
}
