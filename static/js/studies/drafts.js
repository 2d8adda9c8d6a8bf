// Changes that the server does not have yet, kept in this browser so that a reload loses nothing.

import { csrfToken } from "../requests.js";

/** @import { Tree } from "./merging.js" */
/** @typedef {{base: Tree, tree: Tree}} Draft */

/** Each page has a draft of its own, so that two tabs with no connection keep both. */
const PAGE = Math.random().toString(36).slice(2);

/** @param {string} subject */
export function draftsOf(subject) {
  // The token changes at a logout, so the next person at this computer is given no draft.
  const prefix = () => `study:${csrfToken().slice(0, 6)}:${subject}:`;
  return {
    /**
     * Returns whether the browser had room.
     * @param {Draft | null} draft
     */
    keep(draft) {
      try {
        if (draft) localStorage.setItem(prefix() + PAGE, JSON.stringify(draft));
        else localStorage.removeItem(prefix() + PAGE);
        return true;
      } catch {
        return false;
      }
    },

    /**
     * Those that other pages have left, which become this one's to save.
     * @returns {Draft[]}
     */
    takeOver() {
      try {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()) && !key.endsWith(PAGE));
        return keys.map((key) => {
          const written = String(localStorage.getItem(key));
          localStorage.removeItem(key);
          return JSON.parse(written);
        });
      } catch {
        return [];
      }
    },
  };
}
