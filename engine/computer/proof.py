"""Whether a floor from the endgame tables still holds, given the moves since the last capture.

The tables allow for any repetition among the moves to come, but know nothing of the positions
that have already stood. So this follows the tables' pits against every reply, as far as the next
capture, and looks for one of those positions whose sweep would fall short of the floor.
"""

from numba import boolean, int64

from engine import rules
from engine.board import PITS, Row, seeds_in_store
from engine.computer.compiler import compiled, inlined
from engine.computer.endgame import margin_at_end, safest_pit
from engine.computer.memory import HOLDER_TYPE, PROOF_SIZE, Holder, Memory, has_stood_before, key_of


@inlined
def _is_new(memory: Memory, key: int) -> bool:
    """A key may push out another, whose position is then merely followed twice."""
    slot = key % len(memory["proven"])
    is_new: bool = memory["proven"][slot] != key
    memory["proven"][slot] = key
    return is_new


@inlined
def _enqueue(memory: Memory, place: int, own: Row, other: Row, ply: int) -> None:
    queue = memory["proof_queue"]
    queue[place, 0], queue[place, 1], queue[place, 2] = own, other, ply


@compiled(boolean(HOLDER_TYPE, int64, int64, int64, int64, int64))
def can_force(holder: Holder, own: Row, other: Row, ply: int, player: int, floor: int) -> bool:
    """Whether the player of the even plies (0) or the odd (1) is sure of a floor from here.

    The position is in play, and its tables give that floor. A proof that grows too long fails.
    """
    memory = holder[0]
    tables, queue, start = memory["tables"], memory["proof_queue"], ply
    memory["proven"][:] = 0
    _enqueue(memory, 0, own, other, ply)
    done, queued = 0, 1
    while done < queued:
        own, other, ply = queue[done, 0], queue[done, 1], queue[done, 2]
        done += 1
        is_players_turn = ply % 2 == player
        chosen = safest_pit(tables, own, other) if is_players_turn else 0
        for pit in range(chosen, chosen + 1 if is_players_turn else PITS):
            if not rules.is_legal(own, other, pit, True):
                continue
            mine, theirs = rules.play(own, other, pit, True)
            if seeds_in_store(mine) > seeds_in_store(own):
                continue
            key = key_of(theirs, mine, ply + 1)
            if has_stood_before(memory, key, start):
                sweep = margin_at_end(mine, theirs, rules.IN_PLAY, True)
                if (sweep if is_players_turn else -sweep) < floor:
                    return False
            elif rules.standing(theirs, mine, True) == rules.IN_PLAY and _is_new(memory, key):
                if queued == PROOF_SIZE:
                    return False
                _enqueue(memory, queued, theirs, mine, ply + 1)
                queued += 1
    return True
