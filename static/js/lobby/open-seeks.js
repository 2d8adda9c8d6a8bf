// The live list of other players' seeks.

import { keepOffers } from "./offers.js";

const RENEW_EVERY_MS = 3000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

keepOffers(byId("seeks"), byId("seeks-notice"), RENEW_EVERY_MS);
