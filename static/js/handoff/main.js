// The page that shows a one-time link.

import { copyOnClick } from "../copy.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

copyOnClick(/** @type {HTMLInputElement} */ (byId("link")), byId("copy"), byId("copy-label"));
