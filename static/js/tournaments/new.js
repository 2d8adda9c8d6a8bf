// The form for a new tournament, and the list beside it.

import { byId } from "../by-id.js";
import { setUpClockFields } from "../pages/home/clock-fields.js";
import { showLocalTimes } from "./local-times.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("#new-tournament"));

function showWhatApplies() {
  byId("first-move").hidden = form.clock.value === "days";
  const isRoundRobin = form.system.value === "round_robin";
  Object.assign(byId("rounds"), { hidden: isRoundRobin, disabled: isRoundRobin });
}

/** The offset on the day of the start, which summer time may make another than today's. */
function tellOffset() {
  const typed = form.starts_at.value;
  form.utc_offset.value = typed ? -new Date(typed).getTimezoneOffset() : 0;
}

setUpClockFields(form);
form.addEventListener("change", showWhatApplies);
form.addEventListener("submit", tellOffset);
addEventListener("pageshow", showWhatApplies);
showWhatApplies();
byId("zone").textContent = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
showLocalTimes(document);
