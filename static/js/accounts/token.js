// The page that shows a new token.

import { byId } from "../by-id.js";
import { copyOnClick } from "../copy.js";

copyOnClick(/** @type {HTMLInputElement} */ (byId("token")), byId("copy"), byId("copy-label"));
