// The scorer's page, while it shows the commentator's link.

import { byId } from "../by-id.js";
import { setUpSendLink } from "../live/send-link.js";

setUpSendLink(/** @type {HTMLInputElement} */ (byId("link")));
