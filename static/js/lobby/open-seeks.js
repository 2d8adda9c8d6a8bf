// The live list of other players' seeks.

import { byId } from "../by-id.js";
import { keepOffers } from "./offers.js";

keepOffers(byId("seeks"), byId("seeks-notice"), "lobby");
