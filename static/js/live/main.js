// The match page's first script: the board, and the socket that its moves go by. features.js brings
// the rest. A slow link carries six files a round trip, so a test counts those that this one needs.

import { byId } from "../by-id.js";
import { LiveMatch } from "./live-match.js";
import { shieldFromLastPage, showConnection, showFailure, showRefusal } from "./page.js";
import { Table } from "./table.js";

const RELOAD_AFTER_MS = 2000;
/** A script that can never load must not keep the board from being used. */
const RELOAD_AGAIN_AFTER_MS = 30_000;

/** @type {Pick<LiveMatch, "state" | "seat"> & {gains: number[]}} */
const { state, seat, gains } = JSON.parse(byId("page-data").textContent ?? "");
export const match = new LiveMatch(state, seat);
export const table = new Table(match, gains);

/** A browser never fetches a module again once it has failed. The outbox outlasts the reload. */
export function reloadOnceOnline() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const wait = visit?.type === "reload" ? RELOAD_AGAIN_AFTER_MS : RELOAD_AFTER_MS;
  setTimeout(() => (match.isOnline ? location.reload() : reloadOnceOnline()), wait);
}

shieldFromLastPage();
match.on("stranger", () => location.reload());
match.on("refusal", showRefusal);
match.on("failure", showFailure);
match.on("connection", showConnection);
for (const script of document.querySelectorAll("script[src*='/js/live/']")) {
  script.addEventListener("error", reloadOnceOnline);
}
