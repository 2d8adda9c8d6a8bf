// The match in words: whose turn it is, what a move did, and how the game ended.

import { SIDES } from "../board/board.js";
import { LETTERS, ownerOf, pitName, seedCount, sideName } from "../board/labels.js";
import { gettext, interpolate } from "../i18n.js";
import { sweptScore } from "./timeline.js";

/** @import { Move, Position, Score, Side } from "../board/board.js" */
/** @import { Result, Seat, State } from "../socket.js" */

/** The loser of these may be ahead, and "won, 3–9" would read as a mistake. */
const NOT_BY_SEEDS = ["resignation", "timeout", "agreement", "abandonment", "forfeit"];

/**
 * @param {State} state
 * @param {Side} side
 */
export function playerName({ origin, players, computer }, side) {
  if (origin === "one_device") return sideName(side);
  if (computer?.side === side) return interpolate(gettext("Computer level %(level)s"), { level: computer.level });
  const name = players[side]?.name;
  if (name === undefined) return origin === "import" ? sideName(side) : gettext("Free seat");
  // This one is stored in English, and nobody may take it.
  return name.replace(/^Deleted player(?=( \(\d+\))?$)/, gettext("Deleted player"));
}

/**
 * A tournament's second Ama is "Ama (2)". Where that is too long, the number is what must stay.
 * @param {Element} element The `<bdi>` of a `.seat__name`.
 * @param {string} name
 */
export function showName(element, name) {
  const numberAt = name.search(/ \(\d+\)$/);
  element.classList.toggle("seat__numbered", numberAt > 0);
  if (numberAt <= 0) return element.replaceChildren(name);
  const shortened = document.createElement("span");
  shortened.textContent = name.slice(0, numberAt);
  element.replaceChildren(shortened, name.slice(numberAt));
}

/**
 * Who was to move after so many plies.
 * @param {State} state
 * @param {number} plies
 */
export function turnAt({ turn, ply }, plies) {
  return SIDES[(SIDES.indexOf(turn) + Math.abs(ply - plies)) % 2];
}

/**
 * @param {State} state
 * @param {Seat} seat
 */
export function headline(state, seat) {
  const { status, turn, result } = state;
  if (result) return verdict(state, result, seat);
  if (status === "waiting") return gettext("Waiting for a friend…");
  if (status === "aborted") {
    return wasInvite(state) ? gettext("This invite is closed") : gettext("This game was aborted");
  }
  if (seat === turn) return gettext("Your move");
  return interpolate(gettext("%(name)s to move"), { name: playerName(state, turn) });
}

/**
 * The sentences under the headline.
 * @param {State} state
 * @param {boolean} mayMove
 */
export function story(state, mayMove) {
  if (state.result) return [cause(state, state.result), ...reckoning(state)];
  if (state.status === "aborted") {
    if (state.origin === "tournament") return [gettext("Neither player came to play, so neither scores.")];
    if (state.declined) return [gettext("The invite was declined.")];
    return wasInvite(state)
      ? [gettext("It was cancelled, or it expired because nobody took it within 7 days.")]
      : [gettext("It was called off before both sides had moved, so nobody won or lost.")];
  }
  if (!mayMove) return [];
  if (Object.keys(state.ends).length) return [gettext("A pit with a flag would end the game.")];
  if (state.ply < 2) return [gettext("Choose a ringed pit to sow its seeds.")];
  const goal = gettext("Capture 25 seeds to win: make 2 or 3 in their row with your last seed.");
  return needsGoal(state) ? [goal] : [];
}

/**
 * A game with the computer may have begun with a tap on the home page, and no word of the rules.
 * @param {State} state
 */
export function needsGoal({ computer, ply }) {
  return Boolean(computer) && ply < 4;
}

/**
 * What the move that led to a position did.
 * @param {State} state
 * @param {Position} position
 * @param {(pit: number) => string} [nameOf]
 */
export function moveReport(state, { last, stores }, nameOf = pitName) {
  if (!last) return gettext("The board before the first move.");
  const text = last.captured.length
    ? gettext("%(name)s sowed %(seeds)s from %(pit)s, and captured in %(captured)s. Store: %(store)s.")
    : gettext("%(name)s sowed %(seeds)s from %(pit)s.");
  return interpolate(text, {
    name: playerName(state, ownerOf(last.pit)),
    seeds: seedCount(last.path.length),
    pit: nameOf(last.pit),
    captured: last.captured.map(nameOf).join(", "),
    store: stores[SIDES.indexOf(ownerOf(last.pit))],
  });
}

/**
 * What a move did, for someone who can see on the board where it was.
 * @param {State} state
 * @param {Move} move
 * @param {number} captured
 */
export function moveSummary(state, { pit, path }, captured) {
  const text = captured
    ? gettext("%(name)s sowed %(seeds)s and captured %(captured)s.")
    : gettext("%(name)s sowed %(seeds)s.");
  return interpolate(text, { name: playerName(state, ownerOf(pit)), seeds: seedCount(path.length), captured });
}

/**
 * Each row in sowing order, with its store. The listener's own comes first.
 * @param {State} state
 * @param {Position} position
 * @param {Seat} seat
 */
export function boardReport(state, { pits, stores }, seat) {
  const rows = SIDES.map((side, index) => {
    const text =
      side === seat
        ? gettext("Your row: %(row)s. Your store: %(store)s.")
        : gettext("%(name)s's row: %(row)s. Store: %(store)s.");
    const row = pits.flatMap((seeds, pit) => (ownerOf(pit) === side ? `${LETTERS[pit]} ${seeds}` : []));
    return interpolate(text, { name: playerName(state, side), row: row.join(", "), store: stores[index] });
  });
  return seat === "north" ? rows.reverse() : rows;
}

/** @param {State} state */
function wasInvite({ players }) {
  return !players.south || !players.north;
}

/**
 * @param {State} state
 * @param {Result} result
 * @param {Seat} seat
 */
function verdict(state, { winner, reason, score }, seat) {
  if (reason === "unfinished") return gettext("No result");
  let words = gettext("A draw");
  if (winner) words = interpolate(gettext("%(name)s won"), { name: playerName(state, winner) });
  if (winner && winner === seat) words = gettext("You won");
  const [first, second] = winner === "north" ? [score[1], score[0]] : score;
  return NOT_BY_SEEDS.includes(reason) ? words : `${words}, ${first}–${second}`;
}

/**
 * @param {State} state
 * @param {Result} result
 */
function cause(state, { winner, reason, score }) {
  /** @type {Record<string, string | undefined>} */
  const causes = {
    majority: gettext("%(winner)s captured more than half of the seeds."),
    few_seeds: gettext("Fewer than 12 seeds were left on the board, which ends the game."),
    no_move: gettext("%(mover)s had no move left to play, which ends the game."),
    repetition: gettext("The same position came round again, which ends the game."),
    move_limit: gettext("The game reached its limit of 2,000 moves."),
    resignation: gettext("%(loser)s resigned, with the stores at %(stores)s."),
    timeout: gettext("%(loser)s ran out of time, with the stores at %(stores)s."),
    agreement: gettext("The players agreed to a draw, with the stores at %(stores)s."),
    abandonment: gettext("%(loser)s left the game, with the stores at %(stores)s."),
    forfeit: forfeiture(state, winner),
    recorded: gettext("The record gives this result. Its moves stop early, with the stores at %(stores)s."),
    unfinished:
      state.origin === "tournament"
        ? gettext("The host ended the tournament before this game was over, so it does not count.")
        : gettext("The record stops before the end of the game, with the stores at %(stores)s."),
  };
  const [won, lost] = winner === "north" ? [1, 0] : [0, 1];
  let text = causes[reason] ?? gettext("The game is over.");
  if (NOT_BY_SEEDS.includes(reason) && String(score) !== String(state.stores)) {
    text += ` ${gettext("The record gives the score as %(score)s.")}`;
  }
  return interpolate(text, {
    score: `${score[won]}–${score[lost]}`,
    winner: playerName(state, SIDES[won]),
    loser: playerName(state, SIDES[lost]),
    mover: playerName(state, state.turn),
    stores: `${state.stores[won]}–${state.stores[lost]}`,
  });
}

/**
 * @param {State} state
 * @param {Side | null} winner
 */
function forfeiture({ ply, turn }, winner) {
  if (!winner) return gettext("Neither player came to play.");
  const loserHasMoved = ply >= (winner === turn ? 1 : 2);
  return loserHasMoved
    ? gettext("%(loser)s forfeits the game, with the stores at %(stores)s.")
    : gettext("%(loser)s made no first move, and forfeits the game.");
}

/**
 * How the sweep made the score, if there was one.
 * @param {State} state
 */
function reckoning(state) {
  const score = sweptScore(state);
  if (!score) return [];
  const sums = SIDES.map((side, index) =>
    interpolate(gettext("%(name)s: %(captured)s captured + %(swept)s swept = %(total)s."), {
      name: playerName(state, side),
      captured: state.stores[index],
      swept: score[index] - state.stores[index],
      total: score[index],
    }),
  );
  const sweep =
    lead(state.stores) === lead(score)
      ? gettext("Each player then swept their own row into their store.")
      : gettext("Each player then swept their own row into their store, and that changed the lead.");
  return [[sweep, ...sums].join("\n")];
}

/** @param {Score} score */
function lead([south, north]) {
  return Math.sign(south - north);
}
