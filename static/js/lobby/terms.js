// The form for a seek or a challenge.

import { setUpClockFields } from "../pages/home/clock-fields.js";

setUpClockFields(/** @type {HTMLFormElement} */ (document.getElementById("seek-form")));
