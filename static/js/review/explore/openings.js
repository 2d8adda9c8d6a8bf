// The opening explorer: what was played in the site's public games from the position on the board,
// and how it scored. Pressing a move tries it. With no such games, nothing shows.

import { writeFen } from "../../board/fen.js";
import { part } from "../../board/hollow.js";
import { LETTERS, pitName } from "../../board/labels.js";
import { byId } from "../../by-id.js";
import { keepFocus } from "../../live/page.js";
import { fetchJson } from "../../requests.js";

/** @import { Review } from "../main.js" */

/** @typedef {{pit: string, games: number, south: number, draws: number, north: number}} Tally */

const language = document.documentElement.lang;
const counts = new Intl.NumberFormat(language);
const shares = new Intl.NumberFormat(language, { style: "percent" });

/** @param {Review} review */
export function setUpOpenings({ match, table, toolbox, line }) {
  /** @type {Map<string, Tally[]>} By FEN. */
  const known = new Map();
  const rows = byId("openings-moves");
  let shown = "";
  let isAsking = false;

  function show() {
    const fen = writeFen(line.setup);
    // A crowd that only follows a game must not all ask at each move.
    const isFollowing = match.state.id && match.state.status === "playing" && table.isLive;
    if (isFollowing) {
      shown = "";
      return list([]);
    }
    if (toolbox.tool !== "explore" || fen === shown) return;
    const tallies = known.get(fen);
    shown = tallies ? fen : "";
    // The old rows stay, dimmed, so that the page does not jump at each step.
    byId("openings").setAttribute("aria-busy", String(!tallies));
    if (tallies) list(tallies);
    else if (!isAsking) ask(fen);
  }

  /** One question at a time, however fast the viewer steps. */
  async function ask(/** @type {string} */ fen) {
    isAsking = true;
    const reply = await fetchJson("/api/explorer", { rules: match.state.rules, fen }).catch(() => null);
    isAsking = false;
    if (!reply) return list([]);
    known.set(fen, reply.moves);
    show();
  }

  /** @param {Tally[]} tallies */
  function list(tallies) {
    const hadFocus = rows.contains(document.activeElement);
    rows.replaceChildren(...tallies.map((tally) => rowOf(tally, () => shown && line.press(tally.pit))));
    byId("openings").hidden = !tallies.length;
    if (!hadFocus) return;
    rows.querySelector("button")?.focus({ preventScroll: true });
    keepFocus();
  }

  toolbox.follow(show);
  table.follow(show);
}

/**
 * @param {Tally} tally
 * @param {() => unknown} onPress
 */
function rowOf({ pit, games, south, draws, north }, onPress) {
  const button = Object.assign(part("button", "button"), { textContent: pit, onclick: onPress });
  button.setAttribute("aria-label", pitName(LETTERS.indexOf(pit)));
  const move = Object.assign(document.createElement("th"), { scope: "row" });
  move.append(button);
  const row = document.createElement("tr");
  row.append(move);
  row.insertCell().textContent = counts.format(games);
  for (const count of [south, draws, north]) {
    const cell = Object.assign(row.insertCell(), { textContent: shares.format(count / games) });
    cell.style.setProperty("--share", `${(100 * count) / games}%`);
  }
  return row;
}
