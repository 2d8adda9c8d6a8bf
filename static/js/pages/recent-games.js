// The live boards above the list of recent games.

import { byId } from "../by-id.js";
import { keepLive } from "./home/live-boards.js";

keepLive(byId("live"));
