// The match as the server last told it, the viewer's seat, and what they have sent to it.
// Each feature of the page listens to it with on().

import { MatchSocket } from "../socket.js";
import { Outbox } from "./outbox.js";

/** @import { Frame, Line, Presence, Seat, State } from "../socket.js" */
/** @import { Action } from "./outbox.js" */

/**
 * What can be listened for, and what the listener is given.
 * @typedef {object} News
 * @property {State} state The state before this one.
 * @property {State} before_state The same, told first.
 * @property {Seat} seat
 * @property {Action} outbox This action has set out, or has been answered.
 * @property {{action: Action, reason: string}} failure This action was not applied.
 * @property {Presence | null} presence
 * @property {Line} chat
 * @property {number} chat_hidden The id of a line that the site's host has hidden.
 * @property {import("../relay/commentary.js").CommentaryFrame} commentary Of a relayed game.
 * @property {null} stranger Whoever the page was drawn for is no longer at this browser.
 * @property {string} refusal
 * @property {boolean} connection
 */

export class LiveMatch {
  /** @type {Presence | null} Unknown while offline. */
  presence = null;
  /** When the state came. Not by performance.now(), which stands still while a phone sleeps. */
  toldAt = Date.now();
  #isCatchingUp = true;
  /** Whether the server has known the viewer, by a seat or by a session that has since ended. */
  #wasKnown = false;
  /** @type {"unasked" | "asked" | "made"} The guest that a visitor must become in order to chat. */
  #guest = "unasked";
  #news = new EventTarget();
  #socket;

  /**
   * @param {State} state
   * @param {Seat} seat
   */
  constructor(state, seat) {
    /** As the page was drawn. */
    this.firstState = state;
    this.state = state;
    this.seat = seat;
    this.#socket = new MatchSocket(state.id, {
      onFrame: (frame) => this.#receive(frame),
      onConnection: (isOnline) => {
        this.#isCatchingUp = true;
        if (!isOnline) this.#tell("presence", (this.presence = null));
        this.#tell("connection", isOnline);
      },
      onSessionEnd: () => {
        this.#wasKnown = true;
        if (this.seat) this.#tell("seat", (this.seat = null));
      },
    });
    this.outbox = new Outbox(state.id, seat, this.#socket);
  }

  /** The pit whose move is on its way, from the board as it stands. */
  get pending() {
    const { moves, status } = this.state;
    const entry = this.outbox.entries.find((entry) => entry.action.pit && entry.moves === moves);
    return (status === "playing" && entry?.action.pit) || null;
  }

  get isOnline() {
    return this.#socket.isLive;
  }

  get isOurTurn() {
    return this.state.status === "playing" && (this.seat === "both" || this.seat === this.state.turn);
  }

  get mayMove() {
    return this.isOurTurn && !this.pending;
  }

  /** @param {string} request Whether the server would grant it to the viewer, or pass it on. */
  may(request) {
    const side = this.seat === "both" ? this.state.turn : this.seat;
    return side !== null && this.state.may[side].includes(request);
  }

  /** Null for a spectator, and at one device. */
  get opponent() {
    if (this.seat === "south") return "north";
    return this.seat === "north" ? "south" : null;
  }

  /**
   * @template {keyof News} Kind
   * @param {Kind} kind
   * @param {(news: News[Kind]) => void} listener
   */
  on(kind, listener) {
    this.#news.addEventListener(kind, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** @param {(previous: State) => void} follower Called now, with the first state, and at each new one. */
  follow(follower) {
    this.on("state", follower);
    follower(this.firstState);
  }

  /** @param {string} pit */
  move(pit) {
    this.send({ type: "move", pit, ply: this.state.ply });
  }

  /**
   * The action is applied once, or else a failure is told. It names the state that is shown now,
   * so it can never answer an offer that the viewer has not seen.
   * @param {Action} action
   */
  send(action) {
    this.outbox.add(action, this.seat, this.state);
    this.#tell("outbox", action);
  }

  /**
   * For a button: pressing it again while its action is on its way does nothing more.
   * @param {Action} action
   */
  sendOnce(action) {
    if (!this.outbox.holds(action)) this.send(action);
  }

  /**
   * @template {keyof News} Kind
   * @param {Kind} kind
   * @param {News[Kind]} detail
   */
  #tell(kind, detail) {
    this.#news.dispatchEvent(new CustomEvent(kind, { detail }));
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "state") this.#advance(frame);
    if (frame.type === "presence") this.#tell("presence", (this.presence = frame));
    if (frame.type === "chat") this.#tell("chat", frame);
    if (frame.type === "chat_hidden") this.#tell("chat_hidden", frame.id);
    if (frame.type === "commentary" || frame.type === "commentary_missed") this.#tell("commentary", frame);
    if (frame.type === "hello") this.#greet(frame.seat);
    if (frame.type === "error" && frame.code === "no_author" && this.#guest !== "made") {
      this.#becomeGuest();
      return;
    }
    if (frame.type === "ack") this.#settle(frame.ref, { line: frame.line });
    if (frame.type === "error" && frame.ref) this.#settle(frame.ref, { failure: frame.message });
    if (frame.type === "error" && !frame.ref) this.#tell("refusal", frame.message);
  }

  /** @param {Seat} seat */
  #greet(seat) {
    const hasLeft = this.#wasKnown && !seat;
    this.#wasKnown = Boolean(seat);
    // What they left unsent must not go out under the next person's name.
    if (hasLeft) for (const { ref } of this.outbox.entries) this.outbox.take(ref);
    if (seat !== this.seat) this.#tell("seat", (this.seat = seat));
    if (hasLeft) this.#tell("stranger", null);
  }

  /** The refused line stays in the outbox, and goes again on a socket that has the new cookie. */
  async #becomeGuest() {
    if (this.#guest === "asked") return;
    this.#guest = "asked";
    const { ask, reasonOf } = await import("../requests.js");
    try {
      await ask("/api/me/guest");
      this.#guest = "made";
      this.#socket.reconnect();
    } catch (error) {
      this.#guest = "unasked";
      for (const { ref } of this.outbox.entries) this.#settle(ref, { failure: reasonOf(error) });
    }
  }

  /**
   * @param {string} ref
   * @param {{line?: Line, failure?: string}} outcome
   */
  #settle(ref, { line, failure }) {
    const action = this.outbox.take(ref)?.action;
    if (!action) return;
    if (line) this.#tell("chat", line);
    this.#tell("outbox", action);
    if (failure !== undefined) this.#tell("failure", { action, reason: failure });
  }

  /** @param {State} state */
  #advance(state) {
    const previous = this.state;
    if (state.version >= previous.version) [this.state, this.toldAt] = [state, Date.now()];
    this.#settleMoves();
    if (this.#isCatchingUp) this.outbox.resend();
    this.#isCatchingUp = false;
    this.#tell("before_state", previous);
    this.#tell("state", previous);
  }

  /** A move gets no acknowledgement but the state that shows what became of it. */
  #settleMoves() {
    const { moves, status } = this.state;
    for (const { ref, action, moves: before } of this.outbox.entries) {
      // Not by ply: after a takeback and another move, the same ply is another board.
      if (!action.pit || (moves === before && status === "playing")) continue;
      this.outbox.take(ref);
      if (!moves.startsWith(before + action.pit)) this.#tell("failure", { action, reason: "" });
    }
  }
}
