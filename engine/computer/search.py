"""The compiled search: alpha-beta with principal variations, to a given depth.

Values are for the player to move. A node is a move that is made and then judged or searched.
"""

from numba import int64

from engine import rules
from engine.board import PITS, Row, is_empty, seeds_in_store
from engine.computer.compiler import compiled, inlined
from engine.computer.endgame import ceiling_of, floor_of, margin_at_end, outlook_of, seeds_on_board
from engine.computer.evaluation import SEED, evaluate, lead
from engine.computer.memory import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    HOLDER_TYPE,
    MEMORY_TYPE,
    NO_PIT,
    TABLE_DEPTH,
    TABLE_SIZE,
    Holder,
    Memory,
    enter,
    has_stood_before,
    is_about,
    key_of,
    leave,
    remember,
    settles,
)
from engine.computer.ordering import next_pit, pit_to_try, rank_at_a_glance

WON = 200 * SEED
"""Added to the margin of a won game, so that any win is worth more than any hope of seeds."""
INFINITY = 2 * WON
UNFINISHED = INFINITY + 1
DOUBT, DOUBT_A_PLY = 50, 40
"""Pruning assumes that no search falls further below the estimate, in hundredths of a seed."""
SHORTFALL_A_PLY, MOST_CUT = 60, 6
"""A move loses a ply for every SHORTFALL_A_PLY by which it looks worse than the best so far."""


@inlined
def value_of(margin: int, bonus: int) -> int:
    return SEED * margin + (bonus if margin > 0 else -bonus if margin < 0 else 0)


@inlined
def final_value(memory: Memory, own: Row, other: Row, key: int, ply: int) -> int:
    """The margin after the sweep if the game ends in this position, or else UNFINISHED."""
    abapa = memory["abapa"]
    standing = rules.standing(own, other, abapa)
    if standing == rules.IN_PLAY and ply < rules.MOST_PLIES:  # noqa: SIM102
        if not has_stood_before(memory, key, ply):
            return UNFINISHED
    return value_of(margin_at_end(own, other, standing, abapa), memory["win_bonus"])


@inlined
def _likely(memory: Memory, own: Row, other: Row, floor: int, ceiling: int) -> int:
    """The outlook, kept within the tables' bounds. Higher bounds break a tie."""
    if floor == ceiling:  # The game may be over, in a position that no table has.
        return SEED * floor
    outlook = lead(own, other) // SEED + outlook_of(memory["tables"], own, other)
    margin = min(max(outlook, floor), ceiling)
    return SEED * margin + (floor - margin) + (ceiling - margin)


@inlined
def known_value(memory: Memory, before: Row, own: Row, other: Row, key: int, ply: int) -> int:
    """As `final_value`, but a capture that leads into the endgame tables ends the line too.

    `before` is `other` as it was before its move.
    """
    captured = seeds_in_store(other) > seeds_in_store(before)
    if not (captured and seeds_on_board(own, other) <= memory["table_seeds"]):
        return final_value(memory, own, other, key, ply)
    floor, bonus = floor_of(memory["tables"], own, other), memory["win_bonus"]
    if floor > 0:
        return value_of(floor, bonus)
    ceiling = ceiling_of(memory["tables"], own, other)
    return value_of(ceiling, bonus) if ceiling < 0 else _likely(memory, own, other, floor, ceiling)


@inlined
def estimate(memory: Memory, own: Row, other: Row) -> int:
    """At the horizon. The tables give no verdict here, since the line so far could repeat."""
    if seeds_on_board(own, other) > memory["table_seeds"]:
        return evaluate(memory["input_weights"], memory["output_weights"], own, other)
    tables = memory["tables"]
    return _likely(memory, own, other, floor_of(tables, own, other), ceiling_of(tables, own, other))


@inlined
def reduction(memory: Memory, own: Row, other: Row, depth: int, tried: int, alpha: int) -> int:
    """The plies by which a quiet move that leads here is cut short, unless it then turns out well.

    It is more for a later move, and for one that looks to fall further short of the best so far.
    """
    if depth < TABLE_DEPTH or tried == 0:
        return 0
    plies = (tried >= 2) + (depth >= 6) + (tried >= 3 and depth >= 9)
    if not memory["prunes"] or abs(alpha) >= WON:
        return plies
    shortfall = alpha + estimate(memory, own, other)
    return plies + min(max(0, shortfall) // SHORTFALL_A_PLY, MOST_CUT)


@inlined
def last_ply(memory: Memory, own: Row, other: Row, beta: int, ply: int) -> int:
    """`search` at a depth of 1, where most nodes are and little of its work is needed."""
    best, may_starve = -INFINITY, rules.may_starve(own, other, memory["abapa"])
    rank_at_a_glance(memory, own, other, ply)
    for _ in range(PITS):
        pit = next_pit(memory, ply)
        if pit == NO_PIT:
            break
        mine, theirs = rules.play(own, other, pit, memory["abapa"])
        if is_empty(theirs) and not may_starve:
            continue
        memory["nodes"] += 1
        key = key_of(theirs, mine, ply + 1)
        value = known_value(memory, own, theirs, mine, key, ply + 1)
        if value == UNFINISHED:
            value = estimate(memory, theirs, mine)
        best = max(best, -value)
        if best >= beta:
            memory["killers"][ply] = pit
            break
    return best


@compiled(int64(MEMORY_TYPE, int64, int64, int64, int64, int64, int64, int64))
def search(
    memory: Memory, own: Row, other: Row, key: int, depth: int, alpha: int, beta: int, ply: int
) -> int:
    """The value of a position that is in play: exact between alpha and beta, else a bound.

    Once the node limit is reached the value means nothing, but `best_pit` still holds.
    """
    is_root = ply == memory["root_ply"]
    if memory["prunes"] and beta - alpha == 1 and abs(beta) < WON:
        at_worst = estimate(memory, own, other) - DOUBT - DOUBT_A_PLY * depth
        if at_worst >= beta:
            return at_worst
    if depth == 1 and not is_root:
        enter(memory, key, ply)
        best = last_ply(memory, own, other, beta, ply)
        leave(memory, key)
        return best

    favourite = NO_PIT  # the best pit of an earlier search
    if is_root:
        favourite = memory["best_pit"]
    elif depth >= TABLE_DEPTH:
        entry = memory["table"][key % TABLE_SIZE]
        if is_about(memory, entry, key):
            # The main line is always searched afresh: the table knows nothing of repetition.
            if beta - alpha == 1 and settles(entry, depth, alpha, beta):
                return int(entry["value"])
            favourite = entry["pit"]

    best, best_pit, bound, tried = -INFINITY, NO_PIT, AT_MOST, 0
    may_starve = rules.may_starve(own, other, memory["abapa"])
    enter(memory, key, ply)
    for turn in range(PITS):
        pit = pit_to_try(memory, own, other, depth, ply, turn, favourite)
        if pit == NO_PIT:
            break
        if is_root and memory["only_pit"] != NO_PIT and memory["only_pit"] != pit:
            continue
        mine, theirs = rules.play(own, other, pit, memory["abapa"])
        if is_empty(theirs) and not may_starve:
            continue
        memory["nodes"] += 1
        after = key_of(theirs, mine, ply + 1)
        value = known_value(memory, own, theirs, mine, after, ply + 1)
        if is_root and memory["pit_bounds"][pit, 0] == memory["pit_bounds"][pit, 1]:
            value = memory["pit_bounds"][pit, 0]
        elif value != UNFINISHED:
            value = -value
        elif depth == 1:
            value = -estimate(memory, theirs, mine)
        else:
            # A later move need only be shown to be no better, which a null window does cheaply.
            ceiling = beta if tried == 0 else alpha + 1
            left = depth - 1
            if memory["selective"] and seeds_in_store(mine) == seeds_in_store(own):
                left = max(1, left - reduction(memory, theirs, mine, depth, tried, alpha))
            value = -search(memory, theirs, mine, after, left, -ceiling, -alpha, ply + 1)
            if value > alpha and left < depth - 1:
                value = -search(memory, theirs, mine, after, depth - 1, -ceiling, -alpha, ply + 1)
            if ceiling <= value < beta:
                value = -search(memory, theirs, mine, after, depth - 1, -beta, -alpha, ply + 1)
            if memory["nodes"] >= memory["node_limit"]:
                leave(memory, key)
                return UNFINISHED
        if is_root:
            value = min(max(value, memory["pit_bounds"][pit, 0]), memory["pit_bounds"][pit, 1])
        tried += 1
        if value > best:
            best, best_pit = value, pit
        if value > alpha:
            alpha, bound = value, EXACT
            if is_root:
                memory["best_pit"], memory["best_value"] = pit, value
        if value >= beta:
            memory["killers"][ply], bound = pit, AT_LEAST
            break
    leave(memory, key)
    if depth >= TABLE_DEPTH and not is_root:
        remember(memory, key, depth, best, bound, best_pit)
    return best


@compiled(int64(HOLDER_TYPE, int64, int64, int64))
def search_root(holder: Holder, own: Row, other: Row, depth: int) -> int:
    """The value of the position at `root_ply`, or UNFINISHED."""
    memory = holder[0]
    key = key_of(own, other, memory["root_ply"])
    return search(memory, own, other, key, depth, -INFINITY, INFINITY, memory["root_ply"])
