// A commentator's marks, on the big screen.

import { LETTERS } from "../board/labels.js";
import { Commentary } from "../relay/commentary.js";

/** @import { LiveMatch } from "../live/live-match.js" */

/**
 * @param {HTMLElement} tile
 * @param {Pick<LiveMatch, "state" | "on" | "isOnline">} match
 */
export function showMarks(tile, match) {
  const commentary = new Commentary(match, fetchWithoutCookies);
  function show() {
    const marks = commentary.marksOn(match.state.moves);
    tile.querySelectorAll(".pit").forEach((pit, index) => {
      pit.toggleAttribute("data-marked", marks.includes(LETTERS[index]));
    });
  }
  commentary.follow(show);
  match.on("state", show);
}

/** @type {typeof import("../requests.js").fetchJson} */
async function fetchWithoutCookies(path, _query, signal) {
  const response = await fetch(path, { credentials: "omit", signal });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
