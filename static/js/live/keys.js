// Keys that play the match and read it out. templates/live/keys.html lists them.

import { SIDES } from "../board/board.js";
import { LETTERS, ownerOf } from "../board/labels.js";
import { byId } from "../by-id.js";
import { digitOf } from "../digit.js";
import { gettext } from "../i18n.js";
import { showMenu } from "./menu.js";
import { boardReport, headline, moveReport, playerName } from "./narration.js";
import { announce, isTyping } from "./page.js";
import { preference } from "./preferences.js";

/** @import { LiveMatch } from "./live-match.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {LiveMatch} match
 * @param {Table} table
 */
export function setUpKeys(match, table) {
  function readBoard() {
    const { state, seat } = match;
    const heading = table.line?.standing?.[0] ?? headline(state, seat);
    announce([...boardReport(state, table.position, seat), heading]);
  }

  /** @param {number} place */
  function sow(place) {
    const side = table.line?.setup.turn ?? (match.seat === "both" ? match.state.turn : match.seat);
    const row = [...LETTERS].filter((_, pit) => ownerOf(pit) === side);
    if (side) table.press(row[place]);
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ...Object.fromEntries([..."123456"].map((key, place) => [key, () => sow(place)])),
    escape: () => table.intent.cancel(),
    b: readBoard,
    l: () => announce([table.line?.standing?.[1] ?? moveReport(match.state, table.position)]),
    t: () => announce(clockReport(match)),
    o: () => document.querySelector(/** @type {"button"} */ ("#offer button:not([hidden])"))?.focus(),
    h: () => document.getElementById("hint")?.click(),
    f: () => table.flip(),
    m: toggleSound,
    "?": showKeys,
  };

  byId("read-board").addEventListener("click", readBoard);
  addEventListener("keydown", (event) => {
    // Shift is let through: some keyboards need it for digits, and most for "?".
    if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    if (isTyping(event) || !preference("keys")) return;
    const digit = digitOf(event);
    // Firefox would open its search at the apostrophe, which is the French 4.
    if (digit && digit in keys) event.preventDefault();
    keys[digit || event.key.toLowerCase()]?.();
  });
}

/** @param {LiveMatch} match */
function clockReport({ state }) {
  if (!state.clock) return [gettext("This game has no clock.")];
  return SIDES.map((side) => `${playerName(state, side)}: ${byId(`clock-${side}`).textContent}.`);
}

function toggleSound() {
  byId("sound").click();
  announce([preference("sound") ? gettext("Sound is on.") : gettext("Sound is off.")]);
}

function showKeys() {
  const list = byId("keys");
  const isWanted = byId("menu").hidden || !list.hasAttribute("open");
  showMenu(list.toggleAttribute("open", isWanted));
  if (!isWanted) return;
  list.querySelector("summary")?.focus();
  list.scrollIntoView({ block: "nearest" });
}
