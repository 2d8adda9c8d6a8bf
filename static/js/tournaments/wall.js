// The wall: every board of the round, as large as the screen allows, round after round.

import { part } from "../board/hollow.js";
import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { showName } from "../live/narration.js";
import { Tile } from "../watch/tile.js";
import { keepPartsFresh } from "./fresh.js";

/** @import { State } from "../socket.js" */

// More boards than this would be too small to read, and too many for one socket, so they take turns.
const MOST_BOARDS = 100;
const BOARDS_TURN_MS = 60_000;
const STANDINGS_TURN_MS = 12_000;
// On more boards than this, flying seeds would be too small to see and too many to draw.
const MOST_ANIMATED = 25;
// A tile's height for its width, as in watch/tile.css.
const TILE_SHAPE = 2 / 3;

const boards = byId("wall-boards");
/** @type {Map<HTMLElement, Tile>} The tile of each link that is shown. */
const followed = new Map();
let turn = 0;

function showBoards() {
  const links = [...boards.querySelectorAll("a")];
  const turns = Math.ceil(links.length / MOST_BOARDS) || 1;
  const each = Math.ceil(links.length / turns);
  const shown = links.slice((turn % turns) * each).slice(0, each);
  for (const [link, tile] of followed) {
    if (shown.some((kept) => kept === link)) continue;
    tile.destroy();
    followed.delete(link);
  }
  for (const link of links) link.hidden = !shown.includes(link);
  fit(each);
  for (const link of shown.filter((one) => !followed.has(one))) {
    const tile = new Tile(/** @type {HTMLElement} */ (link.firstElementChild));
    tile.board.pace = each > MOST_ANIMATED ? 0 : 1;
    tile.follow((state) => label(link, state));
    followed.set(link, tile);
    for (const name of link.querySelectorAll("bdi")) showName(name, String(name.textContent));
  }
}

/**
 * Chooses the number of columns that makes the boards largest.
 * @param {number} count
 */
function fit(count) {
  // Not clientWidth, which is rounded: half a pixel too much would push a board into the next row.
  const { width, height } = boards.getBoundingClientRect();
  let widest = 0;
  for (let columns = 1; columns <= count; columns++) {
    widest = Math.max(widest, Math.min(width / columns, height / Math.ceil(count / columns) / TILE_SHAPE));
  }
  boards.style.setProperty("--tile-width", `${Math.floor(widest)}px`);
}

/**
 * Once a game is over, its points stand in place of its clocks.
 * @param {HTMLElement} link
 * @param {State} state
 */
function label(link, state) {
  link.classList.toggle("wall-tile--over", state.status !== "playing");
  for (const seat of link.querySelectorAll("[data-side]")) {
    const points = seat.querySelector(".wall-tile__points") ?? seat.appendChild(part("span", "wall-tile__points"));
    points.textContent = pointsOf(seat.getAttribute("data-side"), state);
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
