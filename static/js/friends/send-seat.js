// The page that shows the link to a lost seat.

import { byId } from "../by-id.js";
import { setUpSendLink } from "../live/send-link.js";

setUpSendLink(/** @type {HTMLInputElement} */ (byId("link")));
