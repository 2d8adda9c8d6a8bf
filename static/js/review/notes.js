// What is known of a game besides its moves: the time that each took, and a record's tags and comments.

import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { markCurrent } from "../live/move-list.js";
import { announce } from "../live/page.js";

/** @import { Table } from "../live/table.js" */

/**
 * @typedef {object} Notes
 * @property {Record<string, string>} tags
 * @property {Record<number, string | undefined>} comments By the ply that each follows.
 * @property {number[]} times Each move's milliseconds. None for an imported game.
 */

/** The usual tags of a record. Any other is shown as it was written. */
const TAG_NAMES = new Map([
  ["Event", gettext("Event")],
  ["Site", gettext("Site")],
  ["Date", gettext("Date")],
  ["Round", gettext("Round")],
  ["South", gettext("South")],
  ["North", gettext("North")],
  ["Result", gettext("Result")],
]);

/**
 * @param {Table} table
 * @param {Notes} notes
 */
export function setUpNotes(table, { tags, comments, times }) {
  const comment = byId("comment");
  const moves = byId("moves").children;
  for (const ply of Object.keys(comments)) {
    const link = moves[Number(ply) - 1]?.querySelector("a");
    if (link) Object.assign(link, { title: gettext("Has a comment") }).classList.add("moves__commented");
  }
  markCurrent(byId("moves"), table.timeline.step); // The marks have pushed it along.
  for (const [name, value] of Object.entries(tags)) {
    document.getElementById("tags")?.append(
      Object.assign(document.createElement("dt"), { textContent: TAG_NAMES.get(name) ?? name }),
      Object.assign(document.createElement("dd"), { textContent: value }),
    );
  }

  table.follow(() => {
    const { ply, isAtEnd } = table.timeline;
    const time = table.line?.depth || isAtEnd ? undefined : times[ply - 1];
    byId("move-time").textContent =
      time === undefined ? "" : interpolate(gettext("The move took %(time)s."), { time: inWords(time) });
    const words = table.line?.depth ? "" : (comments[ply] ?? "");
    if (words === comment.textContent) return;
    comment.textContent = words;
    // After the move that it is about.
    if (words) queueMicrotask(() => announce([words]));
  });
}

/**
 * A length of time, in its largest unit.
 * @param {number} milliseconds
 */
export function inWords(milliseconds) {
  const seconds = milliseconds / 1000;
  /** @type {[string, number][]} */
  const units = [
    [gettext("%(count)s d"), 86_400],
    [gettext("%(count)s h"), 3600],
    [gettext("%(count)s min"), 60],
  ];
  const [text, length] = units.find(([, length]) => seconds >= length) ?? [gettext("%(count)s s"), 1];
  const amount = seconds / length;
  const digits = { maximumFractionDigits: amount < 10 ? 1 : 0 };
  return interpolate(text, { count: amount.toLocaleString(document.documentElement.lang, digits) });
}
