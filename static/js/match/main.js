// The match page, wired together. The server's news and the viewer's steps both end in render().

import { Board } from "../board/board.js";
import { setUpControls } from "./controls.js";
import { LiveMatch } from "./live-match.js";
import { MoveList } from "./move-list.js";
import { headline, moveReport, story } from "./narration.js";
import * as page from "./page.js";
import { Timeline } from "./timeline.js";

/** @import { Side } from "../board/board.js" */
/** @import { Seat, State } from "../socket.js" */

/** @type {{state: State, seat: Seat}} */
const { state, seat } = JSON.parse(page.byId("page-data").textContent ?? "");

let bottom = ownSide(seat);

const match = new LiveMatch(state, seat, {
  onState(previous) {
    timeline.follow(match.state);
    render();
    announceNews(previous);
  },
  onSeat: () => face(ownSide(match.seat)),
  onPending: render,
  onPresence: ({ spectators }) => page.showSpectators(spectators),
  onRefusal: page.showRefusal,
  onConnection: page.showConnection,
});
const board = new Board(page.byId("board"), {
  bottom,
  lettered: true,
  onPlay(pit) {
    // A quick player need not wait for the last move's seeds to land.
    board.show(timeline.position);
    match.move(pit);
  },
});
const timeline = new Timeline(board, state, () => {
  render();
  page.announce(page.standing(match, timeline));
});
const moveList = new MoveList(timeline);

setUpControls(match);
page.byId("flip").addEventListener("click", () => face(bottom === "south" ? "north" : "south"));
render();
moveList.openAddress();

function render() {
  board.offer(timeline.isAtEnd && match.mayMove ? match.state : null);
  board.lift((timeline.isAtEnd && match.pending?.pit) || null);
  page.showSeats(match, timeline, bottom);
  page.showStanding(match, timeline);
  moveList.show(match.state.moves);
}

/** @param {Side} side */
function face(side) {
  bottom = side;
  board.face(side);
  // Turning cuts a last move short, and the sweep that was to follow it must still show.
  board.show(timeline.position);
  render();
}

/** @param {State} previous */
function announceNews(previous) {
  const { state, seat, mayMove } = match;
  const hasMoved = state.ply !== previous.ply;
  if (!hasMoved && state.status === previous.status) return;
  const report = hasMoved ? [moveReport(state, state)] : [];
  page.announce([...report, headline(state, seat), ...story(state, mayMove)]);
  // The invite may have been scrolled through, and the board now stands where it began.
  if (previous.status === "waiting") scrollTo(0, 0);
}

/**
 * @param {Seat} seat
 * @returns {Side}
 */
function ownSide(seat) {
  return seat === "north" ? "north" : "south";
}
