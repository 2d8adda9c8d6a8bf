// Keeps the viewer's own games up to date in a page's lists, so that "Your move" shows as it happens.

import "../press-guard.js";
import { partsRenewer } from "../updates/parts.js";
import { keepFresh } from "../updates/updates.js";
import { showLocalDays } from "./local-days.js";

keepFresh("me:games", partsRenewer(showLocalDays));
