// All that the viewer has sent and the server has not yet answered. It outlasts a reload, and
// is sent again on each new connection: the server knows a repeat by its `ref`.

/** @import { MatchSocket, Seat } from "../socket.js" */

/**
 * @typedef {{type: string, kind?: string, accept?: boolean, pit?: string, ply?: number, text?: string}} Action
 *
 * @typedef {object} Entry
 * @property {string} ref
 * @property {Action} action
 * @property {Seat} seat Who made it.
 * @property {number} version Of the state that it was made on.
 * @property {string} moves Of that state.
 * @property {number} madeAt
 */

/** A resignation or an offer that is older than this would come as a surprise. */
const RESEND_WITHIN_MS = 30_000;
const NEVER_TOO_LATE = ["move", "chat"];

export class Outbox {
  /** @type {Entry[]} Oldest first. */
  entries = [];
  #key;
  #socket;

  /**
   * @param {string} matchId
   * @param {Seat} seat
   * @param {MatchSocket} socket
   */
  constructor(matchId, seat, socket) {
    this.#key = `outbox:${matchId}`;
    this.#socket = socket;
    try {
      /** @type {Entry[]} */
      const kept = JSON.parse(sessionStorage.getItem(this.#key) ?? "[]");
      // Somebody else may have sat down at this browser meanwhile.
      this.entries = kept.filter((entry) => entry.seat === seat);
    } catch {
      // A browser may bar storage, and the outbox then lasts only as long as the page.
    }
  }

  /**
   * @param {Action} action
   * @param {Seat} seat
   * @param {{version: number, moves: string}} state
   */
  add(action, seat, { version, moves }) {
    const ref = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
    const entry = { ref, action, seat, version, moves, madeAt: Date.now() };
    this.#send(entry);
    this.#keep([...this.entries, entry]);
  }

  /** @param {Action} action */
  holds(action) {
    return this.entries.some((entry) => JSON.stringify(entry.action) === JSON.stringify(action));
  }

  /** @param {string} ref */
  take(ref) {
    const taken = this.entries.find((entry) => entry.ref === ref);
    this.#keep(this.entries.filter((entry) => entry !== taken));
    return taken;
  }

  resend() {
    for (const entry of this.entries) this.#send(entry);
  }

  /** @param {Entry} entry */
  #send({ ref, action, version, madeAt }) {
    const isTooLate = Date.now() - madeAt > RESEND_WITHIN_MS && !NEVER_TOO_LATE.includes(action.type);
    // It may have arrived and only its answer been lost, which the server alone can tell.
    this.#socket.send(isTooLate ? { type: "check", ref } : { ...action, version, ref });
  }

  /** @param {Entry[]} entries */
  #keep(entries) {
    this.entries = entries;
    try {
      if (entries.length) sessionStorage.setItem(this.#key, JSON.stringify(entries));
      else sessionStorage.removeItem(this.#key);
    } catch {
      // Storage is barred or full.
    }
  }
}
