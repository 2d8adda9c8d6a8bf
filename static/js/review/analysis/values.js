// What the computer thinks each pit is worth, and the switch that writes it on the board.

import { LETTERS, ownerOf } from "../../board/labels.js";
import { byId } from "../../by-id.js";
import { gettext, interpolate } from "../../i18n.js";
import { ask, reasonOf } from "../../requests.js";

/** @import { Side } from "../../board/board.js" */
/** @import { Review } from "../main.js" */

/**
 * @typedef {{seeds: number, winner: Side | null, exact: boolean}} Value The mover's final margin, and who wins by force.
 * @typedef {Record<string, Value>} Values By pit.
 */

/** Whoever steps quickly through a game needs no search at each position that they pass. */
const SETTLED_MS = 200;
/** The computer may be busy or warming up. Each wait is twice the last. */
const FIRST_RETRY_MS = 2000;

const margins = new Intl.NumberFormat(document.documentElement.lang, {
  signDisplay: "exceptZero",
  maximumFractionDigits: 1,
});
/** @type {Map<string, Promise<Values>>} By the moves that lead there. */
const known = new Map();

/**
 * Rejects as ask() does.
 * @param {string} id The match's.
 * @param {string} moves
 * @param {{rules?: string, fen?: string}} start Where there is no match.
 */
export function valuesAfter(id, moves, start = {}) {
  const request = () => (id ? ask(`/api/games/${id}/values`, { moves }) : ask("/api/values", { ...start, moves }));
  const values = known.get(moves) ?? request().then((reply) => reply.values);
  known.set(moves, values);
  values.catch(() => known.delete(moves));
  return values;
}

/**
 * The seeds that one pit is worth less than another. A forced win lacks nothing, and no number of
 * seeds makes up for a worse result.
 * @param {Values} values
 * @param {string} pit
 * @param {string} other
 */
export function shortfall(values, pit, other) {
  if (resultOf(values, pit) > 0) return 0;
  if (resultOf(values, pit) < resultOf(values, other)) return Infinity;
  return values[other].seeds - values[pit].seeds;
}

/** @param {Review} review */
export function setUpValues({ match, table, toolbox, line }) {
  const box = /** @type {HTMLInputElement} */ (byId("show-values"));
  const words = byId("values-words");
  /** @type {string | null} The moves that lead to the position whose values are wanted. */
  let wanted = null;
  let timer = 0;

  function show() {
    const isInPlay = match.state.id && match.state.status !== "finished";
    const isWanted = box.checked && toolbox.tool === "explore" && !isInPlay && Boolean(line.choices?.legal);
    const moves = isWanted ? line.path : null;
    if (moves === wanted) return;
    wanted = moves;
    table.board.annotate({});
    words.textContent = "";
    clearTimeout(timer);
    if (moves !== null) timer = setTimeout(() => write(moves), known.has(moves) ? 0 : SETTLED_MS);
  }

  /** @param {string} moves */
  async function write(moves, retryAfter = FIRST_RETRY_MS) {
    try {
      const values = await valuesAfter(match.state.id, moves, { rules: match.state.rules, fen: line.start });
      if (moves !== wanted) return;
      const pits = Object.keys(values).sort(
        (one, other) => resultOf(values, other) - resultOf(values, one) || values[other].seeds - values[one].seeds,
      );
      const notes = pits.map((pit) => [pit, noteOn(values, pit)]);
      table.board.annotate(Object.fromEntries(notes), pits[0]);
      const isExact = pits.every((pit) => values[pit].exact);
      const text = isExact
        ? gettext("Exact final lead in seeds, best first: %(pits)s")
        : gettext("Expected final lead in seeds, best first: %(pits)s");
      words.textContent = interpolate(text, { pits: notes.map((note) => note.join("\u00a0")).join(", ") });
    } catch (error) {
      if (moves !== wanted) return;
      words.textContent = reasonOf(error);
      clearTimeout(timer);
      timer = setTimeout(() => write(moves, 2 * retryAfter), retryAfter);
    }
  }

  box.addEventListener("change", show);
  toolbox.follow(show);
  table.follow(show);
}

/**
 * 1 if the pit wins by force, -1 if it loses, and otherwise 0.
 * @param {Values} values
 * @param {string} pit
 */
function resultOf(values, pit) {
  const { winner } = values[pit];
  if (!winner) return 0;
  return winner === ownerOf(LETTERS.indexOf(pit)) ? 1 : -1;
}

/**
 * @param {Values} values
 * @param {string} pit
 */
function noteOn(values, pit) {
  const result = resultOf(values, pit);
  if (result) return result > 0 ? gettext("Wins") : gettext("Loses");
  const { seeds, exact } = values[pit];
  return (exact ? "=" : "") + margins.format(seeds).replace("-", "−");
}
