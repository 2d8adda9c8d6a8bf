// A tournament's page: it stays up to date, and takes a player to their board.

import "../press-guard.js";
import { byId } from "../by-id.js";
import { copyOnClick } from "../copy.js";
import { interpolate } from "../i18n.js";
import { callToBoard } from "../updates/call.js";
import { keepPartsFresh } from "./fresh.js";
import { answerCalls, stayAwakeFor } from "./place.js";

const root = byId("tournament");

answerCalls();
keepPartsFresh(root, {
  onPlace(place) {
    callToBoard(place.game);
    if (!("slow" in root.dataset)) stayAwakeFor(String(root.dataset.tournament), place);
  },
});
copyOnClick(/** @type {HTMLInputElement} */ (byId("link")), byId("copy"), byId("copy"));

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { question } = form.dataset;
  const name = String(new FormData(form).get("name"));
  if (question && !confirm(interpolate(question, { name }))) event.preventDefault();
});
