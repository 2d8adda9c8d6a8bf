// The board in words: its pits' names, and what a screen reader or a hint says about them.

import { gettext, interpolate, ngettext } from "../i18n.js";

/** @import { Bar, Position, Score, Side } from "./board.js" */

/** The pits in sowing order. */
export const LETTERS = "ABCDEFabcdef";

/**
 * @param {number} pit
 * @returns {Side}
 */
export function ownerOf(pit) {
  return pit < LETTERS.length / 2 ? "south" : "north";
}

/** @param {Side} side */
export function sideName(side) {
  return side === "south" ? gettext("South") : gettext("North");
}

/**
 * A voice cannot tell "A" from "a", so the side is part of the name.
 * @param {number} pit
 */
export function pitName(pit) {
  return `${sideName(ownerOf(pit))} ${LETTERS[pit]}`;
}

/**
 * For a sentence that has said whose pit it is.
 * @param {number} pit
 */
export function pitLetter(pit) {
  return LETTERS[pit];
}

/** @param {number} count */
export function seedCount(count) {
  return interpolate(ngettext("%(count)s seed", "%(count)s seeds", count), { count });
}

/**
 * @param {Side} side
 * @param {number} count
 */
export function storeLabel(side, count) {
  const values = { side: sideName(side), seeds: seedCount(count) };
  return interpolate(gettext("%(side)s's store: %(seeds)s"), values);
}

/** @param {Position} position */
export function boardLabel({ pits, stores }) {
  const text = gettext(
    "Oware board. South's pits: %(south)s. North's pits: %(north)s. Stores: %(stores)s.",
  );
  const [south, north] = [pits.slice(0, 6).join(", "), pits.slice(6).join(", ")];
  return interpolate(text, { south, north, stores: stores.join(", ") });
}

/** @param {number} pit */
export function landingLabel(pit) {
  return interpolate(gettext("The last seed lands in %(pit)s."), { pit: pitName(pit) });
}

/** @param {Bar} bar */
export function barHint(bar) {
  return {
    empty: gettext("This pit is empty."),
    starves: gettext("This would leave your opponent with no seeds."),
    must_feed: gettext("Your opponent has no seeds: play a pit that reaches their row."),
  }[bar];
}

/**
 * @param {Side} mover
 * @param {Score} score
 */
export function endingHint(mover, [south, north]) {
  const [own, other] = mover === "south" ? [south, north] : [north, south];
  let text = gettext("This ends the game in a draw, %(own)s–%(other)s.");
  if (own > other) text = gettext("This ends the game: you win %(own)s–%(other)s.");
  if (own < other) text = gettext("This ends the game: you lose %(own)s–%(other)s.");
  return interpolate(text, { own, other });
}
