// The wall: every board of the round, as large as the screen allows, round after round.

import { byId } from "../by-id.js";
import { follow } from "../pages/home/live-boards.js";
import { gettext } from "../i18n.js";
import { keepPartsFresh } from "./fresh.js";

/** @import { State } from "../socket.js" */

// More boards than this would be too small to read, and too many for one socket, so they take turns.
const MOST_BOARDS = 100;
const BOARDS_TURN_MS = 60_000;
const STANDINGS_TURN_MS = 12_000;
// On more boards than this, flying seeds would be too small to see and too many to draw.
const MOST_ANIMATED = 25;
const BOARD_SHAPE = 3.8 / 9.2;
// In step with tournaments/wall.css: a tile's type is this share of its width, but never smaller.
const TYPE_SHARE = 0.05;
const SMALLEST_TYPE_PX = 11;
const LINES_IN_A_TILE = 3.6;

const boards = byId("wall-boards");
/** @type {Map<HTMLElement, () => void>} Each tile that is shown, and how to stop following it. */
const followed = new Map();
let turn = 0;

function showBoards() {
  const tiles = [...boards.querySelectorAll("a")];
  const turns = Math.ceil(tiles.length / MOST_BOARDS) || 1;
  const each = Math.ceil(tiles.length / turns);
  const shown = tiles.slice((turn % turns) * each).slice(0, each);
  for (const [tile, stop] of followed) {
    if (shown.some((kept) => kept === tile)) continue;
    stop();
    followed.delete(tile);
  }
  for (const tile of tiles) tile.hidden = !shown.includes(tile);
  fit(each);
  const pace = each > MOST_ANIMATED ? 0 : 1;
  for (const tile of shown.filter((one) => !followed.has(one))) {
    followed.set(tile, follow(tile, { pace, onState: (state) => label(tile, state) }));
  }
}

/**
 * Chooses the number of columns that makes the boards largest.
 * @param {number} count
 */
function fit(count) {
  let widest = 0;
  for (let columns = 1; columns <= count; columns++) {
    const height = boards.clientHeight / Math.ceil(count / columns);
    const byHeight = Math.min(
      height / (BOARD_SHAPE + LINES_IN_A_TILE * TYPE_SHARE),
      (height - LINES_IN_A_TILE * SMALLEST_TYPE_PX) / BOARD_SHAPE,
    );
    widest = Math.max(widest, Math.min(boards.clientWidth / columns, byHeight));
  }
  boards.style.setProperty("--tile-width", `${Math.floor(widest)}px`);
}

/**
 * @param {HTMLElement} tile
 * @param {State} state
 */
function label(tile, state) {
  tile.classList.toggle("wall-tile--over", state.status !== "playing");
  for (const points of tile.querySelectorAll("[data-side]")) {
    points.textContent = pointsOf(points.getAttribute("data-side"), state);
  }
}

/**
 * @param {string | null} side
 * @param {State} state
 */
function pointsOf(side, { status, result }) {
  if (!result) return status === "aborted" ? "0" : "";
  if (result.reason === "unfinished") return gettext("Not counted");
  if (!result.winner) return "½";
  return result.winner === side ? "1" : "0";
}

/** Standings that are longer than the screen show a screenful at a time. */
function turnStandings() {
  const list = byId("wall-standings");
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
  list.scrollTop = isAtEnd ? 0 : list.scrollTop + list.clientHeight * 0.9;
}

keepPartsFresh(byId("wall"), { onRenewed: showBoards });
new ResizeObserver(showBoards).observe(boards);
setInterval(() => {
  turn++;
  showBoards();
}, BOARDS_TURN_MS);
setInterval(turnStandings, STANDINGS_TURN_MS);
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
