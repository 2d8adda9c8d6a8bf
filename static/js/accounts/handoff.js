// The page that shows a one-time link.

import { byId } from "../by-id.js";
import { copyOnClick } from "../copy.js";

copyOnClick(/** @type {HTMLInputElement} */ (byId("link")), byId("copy"), byId("copy-label"));
