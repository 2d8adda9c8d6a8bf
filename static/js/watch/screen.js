// The big screen: one match, and then each of its rematches.

import { SIDES } from "../board/board.js";
import { byId } from "../by-id.js";
import { headline, playerName, showName, story } from "../live/narration.js";
import { LastingSocket } from "../socket.js";
import { holdAwake } from "../wake-lock.js";
import { showMarks } from "./screen-marks.js";
import { Tile } from "./tile.js";

/** @import { Frame, State } from "../socket.js" */

const element = /** @type {HTMLElement} */ (document.querySelector(".tile"));
const tile = new Tile(element);

/** @type {[string, (detail: any) => void][]} */
const listeners = [];
/** As much of a `LiveMatch` as the commentary needs. */
const match = {
  /** @type {State} */
  state: JSON.parse(String(byId("state").textContent)),
  isOnline: false,
  on: (/** @type {string} */ event, /** @type {(detail: any) => void} */ listener) => listeners.push([event, listener]),
};

/**
 * @param {string} event
 * @param {unknown} [detail]
 */
function emit(event, detail) {
  for (const [awaited, listener] of listeners) if (awaited === event) listener(detail);
}

/** @param {string} id */
function follow(id) {
  const socket = new LastingSocket(`/ws/games/${id}/board`, "state", {
    onConnection(isOnline) {
      byId("offline").hidden = match.isOnline = isOnline;
      emit("connection", isOnline);
    },
    onFrame(/** @type {Frame} */ frame) {
      if (frame.type === "commentary" || frame.type === "commentary_missed") emit("commentary", frame);
      if (frame.type === "error" && frame.code === "not_found") {
        socket.close();
        element.hidden = true;
        tell(frame.message);
      }
      if (frame.type !== "state") return;
      show((match.state = frame));
      emit("state");
      if (!frame.rematch) return;
      socket.close();
      follow(frame.rematch);
    },
  });
}

/** @param {State} state */
function show(state) {
  element.dataset.game = state.id;
  tile.show(state);
  byId("event").textContent = state.event ?? "";
  for (const side of SIDES) {
    const name = /** @type {Element} */ (element.querySelector(`[data-side=${side}] bdi`));
    showName(name, playerName(state, side));
  }
  if (state.status === "playing") tell("");
  else tell(headline(state, null), state.result ? story(state, false)[0] : "");
}

/**
 * @param {string} news
 * @param {string} [reason]
 */
function tell(news, reason = "") {
  const notice = byId("standing");
  notice.hidden = !news;
  notice.replaceChildren(news, Object.assign(document.createElement("small"), { textContent: reason }));
}

show(match.state);
follow(match.state.id);
if (match.state.origin === "relay") showMarks(element, match);
// A projector must not go dark, but a page that only frames the board may.
holdAwake("screen", window === top);
