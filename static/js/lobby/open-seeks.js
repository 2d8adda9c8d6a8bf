// The live list of other players' seeks.

import { byId } from "../by-id.js";
import { keepOffers } from "./offers.js";

const RENEW_EVERY_MS = 3000;

keepOffers(byId("seeks"), byId("seeks-notice"), RENEW_EVERY_MS);
