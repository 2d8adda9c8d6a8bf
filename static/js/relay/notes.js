// What everyone sees of the commentary: the marked pits, the remarks and the engine's view.

import { part } from "../board/hollow.js";
import { LETTERS, pitName, seedCount } from "../board/labels.js";
import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { apologise } from "../live/move-list.js";
import { playerName } from "../live/narration.js";
import { announce } from "../live/page.js";

/** @import { State } from "../socket.js" */
/** @import { View } from "./commentary.js" */
/** @import { Relay } from "./main.js" */

/** @typedef {{id: number, text: string, ply: number}} Remark */

const LATEST_REMARKS = 3;
/** A lead of this many seeds fills nearly nine tenths of the scales. */
const CLEAR_LEAD = 10;

/**
 * The moves that lead to the position on the board, unless the viewer is trying others.
 * @param {Relay} relay
 */
export function shownMoves({ match, table }) {
  return table.line?.depth ? null : match.state.moves.slice(0, table.timeline.ply);
}

/** @param {Relay} relay */
export function setUpNotes(relay) {
  const { table, commentary } = relay;
  /** The newest remark that a screen reader has no need to be told of. */
  let heard = Infinity;

  function show() {
    const moves = shownMoves(relay);
    const note = moves === null ? undefined : commentary.notes.get(moves);
    const remarks = remarksOn(relay);
    showMarks(moves === null ? "" : commentary.marksOn(moves));
    showView(relay, note?.view ?? null);
    // A remark must outlast the move that follows it, which may come a second later.
    const shown = table.timeline.isAtEnd ? remarks.slice(-LATEST_REMARKS).reverse() : remarks.filter(isHere);
    showRemarks(relay, moves === null ? [] : shown);
    byId("remarks").classList.toggle("relay__remarks--begun", remarks.length > 0);
    const plies = new Set(remarks.map(({ ply }) => ply));
    byId("moves").querySelectorAll("a").forEach((link, index) => {
      link.classList.toggle("moves__commented", plies.has(index + 1));
    });
  }

  const isHere = (/** @type {Remark} */ { ply }) => ply === table.timeline.ply;
  table.follow(show);
  commentary.follow(() => {
    const marked = byId("marked").textContent;
    show();
    const remarks = remarksOn(relay);
    const words = remarks.filter(({ id }) => id > heard).map(({ text }) => text);
    if (byId("marked").textContent !== marked) words.push(byId("marked").textContent ?? "");
    if (words.some(Boolean)) announce(words);
    if (commentary.isLoaded) heard = remarks[remarks.length - 1]?.id ?? 0;
  });
}

/**
 * Oldest first. A correction takes away those on positions that the game no longer has.
 * @param {Relay} relay
 * @returns {Remark[]}
 */
function remarksOn({ match, commentary }) {
  return [...commentary.notes.values()]
    .filter(({ moves, remarks }) => remarks.length && match.state.moves.startsWith(moves))
    .flatMap(({ moves, remarks }) => remarks.map((remark) => ({ ...remark, ply: moves.length })))
    .sort((one, other) => one.id - other.id);
}

/** @param {string} marks */
function showMarks(marks) {
  byId("board").querySelectorAll("[data-pit]").forEach((pit, index) => {
    pit.toggleAttribute("data-marked", marks.includes(LETTERS[index]));
  });
  const pits = [...marks].map((letter) => pitName(LETTERS.indexOf(letter))).join(", ");
  byId("marked").textContent = marks && interpolate(gettext("Marked: %(pits)s."), { pits });
}

/**
 * @param {Relay} relay
 * @param {Remark[]} remarks
 */
function showRemarks({ table }, remarks) {
  const list = byId("remarks");
  const ids = remarks.map(({ id }) => id).join();
  // Drawing the same ones again would take the focus from their buttons.
  if (list.dataset.ids !== ids) {
    list.dataset.ids = ids;
    list.scrollTop = 0;
    list.replaceChildren(...remarks.map((remark) => entry(remark, () => table.goTo(remark.ply).catch(apologise))));
  }
  remarks.forEach(({ ply }, index) => list.children[index].toggleAttribute("data-earlier", ply !== table.timeline.ply));
}

/**
 * @param {Remark} remark
 * @param {() => void} onOpen
 */
function entry({ id, text, ply }, onOpen) {
  const move = part("button", "relay__move");
  move.textContent = ply ? interpolate(gettext("Move %(number)s"), { number: ply }) : gettext("The start");
  move.addEventListener("click", onOpen);
  const item = part("li", "");
  item.append(move, Object.assign(part("bdi", ""), { textContent: text }));
  if (document.getElementById("voice")) {
    const withdraw = Object.assign(part("button", "relay__withdraw"), { value: id, textContent: "×" });
    withdraw.setAttribute("aria-label", gettext("Delete this remark"));
    item.append(withdraw);
  }
  return item;
}

/**
 * The scales stay where they were while the next view is awaited.
 * @param {Relay} relay
 * @param {View | null} view
 */
function showView(relay, view) {
  const { match, table, commentary } = relay;
  const isPlaying = match.state.status === "playing";
  const isAwaited = isPlaying && table.timeline.isAtEnd && shownMoves(relay) !== null;
  byId("engine-view").hidden = !commentary.engine || !isPlaying;
  byId("engine-view").toggleAttribute("data-unknown", !view);
  const absence = isAwaited ? gettext("The engine is thinking…") : gettext("The engine has no view of this position.");
  byId("engine-words").textContent = view ? verdict(match.state, view) : absence;
  if (!view) return;
  const balance = view.winner ? (view.winner === "south" ? 1 : -1) : Math.tanh(view.lead / CLEAR_LEAD);
  byId("engine-share").style.width = `${50 + 50 * balance}%`;
}

/**
 * @param {State} state
 * @param {View} view
 */
function verdict(state, { lead, winner }) {
  if (winner) return interpolate(gettext("Engine: %(name)s can force a win."), { name: playerName(state, winner) });
  const seeds = Math.round(Math.abs(lead));
  if (!seeds) return gettext("Engine: the game is level.");
  const name = playerName(state, lead > 0 ? "south" : "north");
  return interpolate(gettext("Engine: %(name)s stands better by %(seeds)s."), { name, seeds: seedCount(seeds) });
}
