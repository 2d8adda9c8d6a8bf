// The analysis board: the match page's table and its Explore tab, for a position with no match.

import "../press-guard.js";
import { byId } from "../by-id.js";
import { setUpKeys } from "../live/keys.js";
import { setUpMenu } from "../live/menu.js";
import { MoveList } from "../live/move-list.js";
import { playSound } from "../live/sounds.js";
import { Table } from "../live/table.js";
import { setUpExploring } from "../review/explore/main.js";
import { Line } from "../review/line.js";
import { Toolbox } from "../review/toolbox.js";

/** @import { LiveMatch } from "../live/live-match.js" */

// Safari throws if the address changes as fast as a held key repeats.
const ADDRESS_DELAY_MS = 150;

const { board, rules, start, moves } = JSON.parse(byId("page-data").textContent ?? "");
// The table is shown a game at one device in which nobody sits or moves, so every move is a line's.
const state = { ...board, id: "", rules, status: "playing", origin: "one_device", ply: 0, moves: "", players: {} };
const match = /** @type {LiveMatch} */ (/** @type {unknown} */ ({ state, seat: null, on() {} }));
const table = new Table(match, []);
table.onLand = playSound;
new MoveList(match, table);
const line = new Line(match, table, start);
const toolbox = new Toolbox();
let addressTimer = 0;

function writeAddress() {
  const query = new URLSearchParams(location.search);
  if (line.path) query.set("moves", line.path);
  else query.delete("moves");
  history.replaceState(null, "", Object.assign(new URL(location.href), { search: query }));
}

setUpMenu(match);
setUpKeys(match, table);
setUpExploring({ match, table, toolbox, line, notes: { tags: {}, comments: {}, times: [] } }, moves);
toolbox.show("explore");
line.takeBoard();
(moves ? line.visit(moves) : Promise.resolve()).then(() =>
  table.follow(() => {
    clearTimeout(addressTimer);
    addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
  }),
);
