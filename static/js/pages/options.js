// The options of a new match.

import { byId } from "../by-id.js";
import { setUpClockFields } from "./home/clock-fields.js";

setUpClockFields(/** @type {HTMLFormElement} */ (byId("options")));
