"""Games of the search against itself, which say what each position on the way was worth."""

from typing import Any, cast

import numpy as np
from numba import float64, int64

from engine import rules
from engine.board import PITS, Row, seeds_in_store, stored
from engine.computer.compiler import compiled, inlined
from engine.computer.endgame import seeds_on_board
from engine.computer.evaluation import Table, lead
from engine.computer.memory import HOLDER_TYPE, NO_PIT, Holder, enter, key_of, leave
from engine.computer.search import UNFINISHED, final_value, search_root
from engine.position import START

OWN, OTHER, GAIN = range(3)
"""The columns of a sample: a position, and how much its player's lead went on to grow."""

OPENING_PLIES = 6
WANDERING = 0.04
"""The share of later moves that are random, as those of the opening are."""
HINDSIGHT = 0.75
"""How far a position's worth is taken from what followed, rather than from its own search."""
ENDINGS_KEPT = 0.15
"""The share that is kept of the positions in the endgame tables, which are half of all."""

_START_ROW = START.own


@inlined
def _levelled(own: Row, other: Row) -> tuple[Row, Row]:
    """With the stores shared out evenly, a majority does not cut short the fight for the rest."""
    surplus = (seeds_in_store(own) - seeds_in_store(other)) // 2
    return stored(own, -surplus), stored(other, surplus)


@inlined
def _any_legal_pit(own: Row, other: Row, abapa: bool, chance: float) -> int:
    pit = int(chance * PITS)
    while not rules.is_legal(own, other, pit, abapa):
        pit = (pit + 1) % PITS
    return pit


@compiled(int64(HOLDER_TYPE, int64, float64[:, ::1], int64[:, ::1], float64[:, ::1]))
def _play(holder: Holder, depth: int, chances: Table, samples: Table, steps: Table) -> int:
    """Play one game into `samples`, and return its length."""
    memory = holder[0]
    own, other, ply, abapa = _START_ROW, _START_ROW, 0, memory["abapa"]
    memory["first_ply"], memory["only_pit"] = 0, NO_PIT
    while True:
        key = key_of(own, other, ply)
        ending = final_value(memory, own, other, key, ply)
        if ending != UNFINISHED:
            break
        memory["root_ply"], memory["best_pit"] = ply, NO_PIT
        is_known = seeds_on_board(own, other) <= memory["table_seeds"]
        value = search_root(holder, own, other, 1 if is_known else depth)
        pit = memory["best_pit"]
        if ply < OPENING_PLIES or chances[ply, 0] < WANDERING:
            pit = _any_legal_pit(own, other, abapa, chances[ply, 1])
        mine, theirs = rules.play(own, other, pit, abapa)
        samples[ply, OWN], samples[ply, OTHER] = own, other
        samples[ply, GAIN] = value - lead(own, other)
        # What follows a random move says nothing of the position before it.
        steps[ply, 0] = HINDSIGHT if pit == memory["best_pit"] and not is_known else 0
        steps[ply, 1] = lead(mine, theirs) - lead(own, other)
        enter(memory, key, ply)
        own, other = _levelled(theirs, mine)
        ply += 1

    gain = float(ending - lead(own, other))
    for back in range(ply - 1, -1, -1):
        leave(memory, memory["path"][back])
        trust, captured = steps[back, 0], steps[back, 1]
        gain = trust * (captured - gain) + (1 - trust) * samples[back, GAIN]
        samples[back, GAIN] = round(gain)
    return ply


def self_play(holder: Holder, positions: int, depth: int, random: np.random.Generator) -> Table:
    """The samples from whole games of at least so many positions."""
    samples = np.empty((positions + rules.MOST_PLIES, 3), np.int64)
    steps = np.empty((rules.MOST_PLIES, 2))
    chances = random.random((len(samples), 2))
    holder["win_bonus"], holder["prunes"] = 0, True
    count = 0
    while count < positions:
        count += _play(holder, depth, chances[count:], samples[count:], steps)
    own, other = cast(tuple[Any, Any], samples[:count, [OWN, OTHER]].T)
    is_open = seeds_on_board(own, other) > holder["table_seeds"]
    return samples[:count].compress(is_open | (random.random(count) < ENDINGS_KEPT), axis=0)
