// The game that a member is playing, on their profile.

import { byId } from "../by-id.js";
import { Card } from "./card.js";

const section = byId("playing-now");
const card = new Card(/** @type {HTMLElement} */ (section.firstElementChild), () => {
  section.hidden = card.isWithdrawn;
});
