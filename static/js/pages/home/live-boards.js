// The small boards of live games. Each follows its match, and the list follows starts and ends.

import "../../press-guard.js";
import { Board } from "../../board/board.js";
import { fetchPage, timeout } from "../../requests.js";
import { keepFresh, subscribe } from "../../updates/updates.js";

/** @import { State } from "../../socket.js" */

/** @param {HTMLElement} list */
export function keepLive(list) {
  /** @type {Map<string, {tile: HTMLAnchorElement, stop: () => void}>} By each game's address. */
  const followed = new Map();

  /** @param {Element[]} wanted Tiles as the server draws them, or its words for an empty list. */
  function show(wanted) {
    const children = wanted.map((child) => {
      if (!(child instanceof HTMLAnchorElement)) return child;
      const known = followed.get(child.href) ?? { tile: child, stop: follow(child, { onState }) };
      followed.set(child.href, known);
      return known.tile;
    });
    for (const [address, { tile, stop }] of followed) {
      if (children.includes(tile)) continue;
      stop();
      followed.delete(address);
    }
    // Putting the same tiles back would take the keyboard's focus from them.
    const isSame = children.length === list.childElementCount;
    if (isSame && children.every((child, place) => child === list.children[place])) return;
    list.replaceChildren(...children);
  }

  /** @param {State} state */
  function onState(state) {
    if (state.private) renew();
  }

  const renew = keepFresh("live", async () => {
    // The server keeps the best game in its place for as long as it is being played.
    const current = [...followed.keys()][0]?.split("/").pop() ?? "";
    show([...(await fetchPage(`${list.dataset.url}?current=${current}`, timeout())).body.children]);
  });
  show([...list.children]);
}

/**
 * @param {HTMLElement} tile Holds a board, and either a state to begin with or its match's id.
 * @param {object} [options]
 * @param {(state: State) => void} [options.onState]
 * @param {number} [options.pace] As a board's.
 * @returns {() => void} Stops following.
 */
export function follow(tile, { onState, pace = 1 } = {}) {
  /** @type {State | null} */
  let shown = JSON.parse(tile.dataset.state ?? "null");
  const board = new Board(/** @type {HTMLElement} */ (tile.querySelector(".board")));
  board.pace = pace;
  if (shown) board.show(shown);
  const unsubscribe = subscribe(`board:${shown?.id ?? tile.dataset.game}`, (/** @type {State} */ state) => {
    onState?.(state);
    if (state.moves === shown?.moves) return;
    if (state.moves.slice(0, -1) === shown?.moves) board.play(state);
    else board.show(state);
    shown = state;
  });
  return () => {
    unsubscribe();
    board.destroy();
  };
}
