// Asks for a short code, and shows it until it expires.

import { byId } from "../by-id.js";
import { gettext, interpolate, locale } from "../i18n.js";
import { ask, reasonOf } from "../requests.js";

const RENEW_EVERY_MS = 120_000;

const form = /** @type {HTMLFormElement} */ (byId("code"));
const isStanding = "standing" in form.dataset;
let watch = 0;

/** @param {{code: string, expires_in: number, url: string}} reply */
function show({ code, expires_in, url }) {
  const expiry = Date.now() + expires_in * 1000;
  const time = new Date(expiry).toLocaleTimeString(locale(), { timeStyle: "short" });
  const site = url.replace(/^https:\/\/|\/$/g, "");
  const lasting = gettext("It works for %(minutes)s minutes, until %(time)s.");
  const where = isStanding ? gettext("Or open %(site)s and type:") : gettext("They open %(site)s and type:");
  byId("code-where").textContent = interpolate(where, { site });
  byId("code-characters").textContent = `${code.slice(0, 3)} ${code.slice(3)}`;
  byId("code-expiry").textContent = interpolate(lasting, { minutes: expires_in / 60, time });
  byId("code-button").textContent = gettext("Renew the code");
  byId("code-shown").hidden = false;
  byId("code-notice").hidden = true;
  // One long timer would stand still while the device sleeps.
  clearInterval(watch);
  watch = setInterval(() => Date.now() >= expiry && expire(), 1000);
}

function expire() {
  clearInterval(watch);
  byId("code-shown").hidden = true;
  byId("code-button").textContent = gettext("Show a new code");
  tell(gettext("The code has expired."));
}

/** @param {string} words */
function tell(words) {
  Object.assign(byId("code-notice"), { textContent: words, hidden: false });
}

async function request() {
  try {
    show(await ask(form.action));
  } catch (error) {
    tell(reasonOf(error));
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  request();
});

// On a projector nobody is there to press the button.
if (isStanding) {
  request();
  setInterval(() => form.offsetParent && request(), RENEW_EVERY_MS);
}
