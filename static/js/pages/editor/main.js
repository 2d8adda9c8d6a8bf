// The position editor: choose a pit or a store, and say how many seeds lie in it. The form's FEN
// field is what is sent, and it can be typed in too.

import { Board, SIDES } from "../../board/board.js";
import { readFen, writeFen } from "../../board/fen.js";
import { LETTERS, pitName, sideName } from "../../board/labels.js";
import { byId } from "../../by-id.js";
import { digitOf } from "../../digit.js";
import { setUpClockFields } from "../home/clock-fields.js";
import { gettext, interpolate } from "../../i18n.js";
import { verdictOn } from "./verdict.js";

/** @import { Setup } from "../../board/fen.js" */

const form = /** @type {HTMLFormElement} */ (byId("editor"));
const place = /** @type {HTMLSelectElement} */ (byId("place"));
const count = /** @type {HTMLInputElement} */ (byId("count"));
const start = /** @type {Setup} */ (readFen(form.dataset.start ?? ""));
const allSeeds = Number(form.dataset.seeds);
/** @type {Record<string, number | undefined>} */
const KEYS = { ArrowUp: 1, "+": 1, ArrowDown: -1, "-": -1 };

const board = new Board(byId("board"), { lettered: true, onPlay: () => {} });
/** @type {HTMLElement[]} The twelve pits and then the two stores, as in a FEN. */
const hollows = [...byId("board").querySelectorAll(/** @type {"span"} */ (".pit, .store"))];
let setup = start;
let lastQuestion = 0;

const counts = () => [...setup.pits, ...setup.stores];
const query = () => `?${new URLSearchParams({ fen: form.fen.value, rules: form.rules.value })}`;

/** @param {Setup} next */
function change(next) {
  form.fen.value = writeFen(next);
  showEdit();
}

/** The address follows each edit, so that a reload or a copied link keeps the position. */
function showEdit() {
  show();
  try {
    history.replaceState(null, "", query());
  } catch {
    // Safari limits how often the address may change, and a key that is held down can pass the limit.
  }
}

/** @param {number} seeds For the chosen hollow. */
function fill(seeds) {
  const next = counts();
  next[place.selectedIndex] = Math.max(0, Math.min(Math.trunc(seeds), allSeeds));
  change({ ...setup, pits: next.slice(0, LETTERS.length), stores: next.slice(LETTERS.length) });
}

/** @param {number} seeds Negative to take some out. */
function add(seeds) {
  fill(counts()[place.selectedIndex] + seeds);
}

/** @param {number} chosen */
function choose(chosen) {
  place.selectedIndex = chosen;
  hollows.forEach((hollow, index) => hollow.toggleAttribute("data-chosen", index === chosen));
  count.value = String(counts()[chosen]);
}

function show() {
  setup = readFen(form.fen.value) ?? setup;
  board.show(setup);
  // In play, Tab passes over the far row.
  for (const pit of hollows.slice(0, LETTERS.length)) pit.tabIndex = 0;
  form.turn.value = setup.turn;
  choose(place.selectedIndex);
  check();
}

async function check() {
  const question = ++lastQuestion;
  const { words, isPlayable } = await verdictOn(form.fen.value, form.rules.value, allSeeds);
  if (question !== lastQuestion) return;
  byId("verdict").textContent = words;
  byId("verdict").classList.toggle("editor__verdict--fault", !isPlayable);
  for (const id of ["invite", "one-device", "computer", "explore"]) byId(id).toggleAttribute("disabled", !isPlayable);
}

place.append(
  ...[...LETTERS].map((_, pit) => new Option(pitName(pit))),
  ...SIDES.map((side) => new Option(interpolate(gettext("%(side)s's store"), { side: sideName(side) }))),
);
hollows.forEach((hollow, index) => {
  for (const type of ["click", "focus"]) hollow.addEventListener(type, () => choose(index));
  hollow.addEventListener("keydown", (event) => {
    const [digit, seeds] = [digitOf(event), KEYS[event.key]];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // The digit comes first, since the French 6 is also "-".
    if (digit !== null) fill(digit);
    else if (seeds) add(seeds);
    else return;
    event.preventDefault();
  });
});
place.addEventListener("change", () => choose(place.selectedIndex));
count.addEventListener("input", () => count.value && fill(Number(count.value)));
count.addEventListener("change", () => fill(Number(count.value)));
count.addEventListener("focus", () => count.select());
byId("fewer").addEventListener("click", () => add(-1));
byId("more").addEventListener("click", () => add(1));
byId("explore").addEventListener("click", () => location.assign(`/analysis${query()}`));
byId("restart").addEventListener("click", () => change(start));
byId("clear").addEventListener("click", () => {
  change({ ...setup, pits: setup.pits.map(() => 0), stores: [0, 0] });
});
byId("turn").addEventListener("change", () => change({ ...setup, turn: form.turn.value }));
byId("rules").addEventListener("change", showEdit);
form.fen.addEventListener("input", showEdit);
// Enter in a field would press the form's first button, and make an invite.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
form.addEventListener("invalid", () => form.querySelector("details")?.setAttribute("open", ""), true);
// Coming back to the page, a browser restores its fields after the scripts have run.
addEventListener("pageshow", show);
setUpClockFields(form);
show();
