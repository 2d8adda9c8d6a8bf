"""Reads the Abapa endgame tables: a byte for each position of few seeds, stores included.

A repetition ends the game with a sweep, and where it falls depends on the moves so far. So a
position has bounds rather than a value. Its byte holds the floor, which is the final margin that
the player to move can force wherever a repetition falls, and a pit that forces it. The ceiling
follows from the opponent's floors. Both hold just after a capture; `proof.py` tests them later.

The bounds allow for a repetition at the worst and the best of moments, which a good opponent seldom
permits. So each board also has an outlook: the gain if a repetition shared the seeds evenly.
"""

from math import comb

import numpy as np

from engine import rules
from engine.board import PITS, Row, seeds_in, seeds_in_row, seeds_in_store
from engine.computer.compiler import byte_at, compiled, inlined
from engine.computer.evaluation import Table

Address = int
"""Where the tables begin in this process's memory."""

MOST_SEEDS = 15
"""A byte has room for a gain or a loss of this many seeds, beside a pit."""
FULLEST_STORE = rules.MAJORITY_SEEDS - 1
_PIT_DIGIT = 8
_PLACES = 2 * PITS


def boards_with(seeds: int) -> int:
    """The ways to share so many seeds among the twelve pits."""
    return comb(seeds + _PLACES - 1, _PLACES - 1)


def size_up_to(seeds: int) -> int:
    """In bytes. With n seeds on the board, the stores can be filled in n + 1 ways.

    The outlooks, which take no account of the stores, come after those.
    """
    return sum((fewer + 2) * boards_with(fewer) for fewer in range(seeds + 1))


_COUNTS = range(MOST_SEEDS + 1)
_BOARDS = np.array([boards_with(seeds) for seeds in _COUNTS])
_STARTS = np.array([size_up_to(seeds - 1) for seeds in _COUNTS])
_BINOMIALS = np.array([[comb(n + place, place + 1) for n in _COUNTS] for place in range(_PLACES)])


@inlined
def seeds_on_board(own: Row, other: Row) -> int:
    return rules.SEEDS - seeds_in_store(own) - seeds_in_store(other)


@inlined
def board_number(own: Row, other: Row) -> int:
    """Numbers the boards that hold as many seeds, from 0, in the combinatorial number system."""
    number = seeds = 0
    for place in range(_PLACES - 1):
        seeds += seeds_in(own, place) if place < PITS else seeds_in(other, place - PITS)
        number += _BINOMIALS[place, seeds]
    return number


@inlined
def first_entry(seeds: int, store: int) -> int:
    """Where the boards of so many seeds begin, for a player to move who has this store."""
    return int(_STARTS[seeds] + (FULLEST_STORE - store) * _BOARDS[seeds])


@inlined
def first_outlook(seeds: int) -> int:
    return int(_STARTS[seeds] + (seeds + 1) * _BOARDS[seeds])


def entries(gains: Table, pits: Table) -> Table:
    """The bytes for some floors, each given as the seeds that it adds to the lead."""
    return np.asarray((gains + MOST_SEEDS).astype(np.uint8) * _PIT_DIGIT + pits)


@inlined
def _entry(tables: Address, own: Row, other: Row) -> int:
    first = first_entry(seeds_in_row(own) + seeds_in_row(other), seeds_in_store(own))
    return byte_at(tables + first + board_number(own, other))


@inlined
def outlook_of(tables: Address, own: Row, other: Row) -> int:
    first = first_outlook(seeds_in_row(own) + seeds_in_row(other))
    return byte_at(tables + first + board_number(own, other)) // _PIT_DIGIT - MOST_SEEDS


@inlined
def margin_at_end(own: Row, other: Row, standing: int, abapa: bool) -> int:
    """For the player to move, if the game ends here. IN_PLAY stands for a repetition."""
    by_majority = standing == rules.MAJORITY
    return rules.score(own, by_majority, abapa) - rules.score(other, by_majority, abapa)


@compiled("int64(int64, int64, int64)")
def floor_of(tables: Address, own: Row, other: Row) -> int:
    standing = rules.standing(own, other, True)
    if standing != rules.IN_PLAY:
        return margin_at_end(own, other, standing, True)
    gain = _entry(tables, own, other) // _PIT_DIGIT - MOST_SEEDS
    return seeds_in_store(own) - seeds_in_store(other) + gain


@compiled("int64(int64, int64, int64)")
def ceiling_of(tables: Address, own: Row, other: Row) -> int:
    standing = rules.standing(own, other, True)
    if standing != rules.IN_PLAY:
        return margin_at_end(own, other, standing, True)
    ceiling = -rules.SEEDS
    for pit in range(PITS):
        if rules.is_legal(own, other, pit, True):
            mine, theirs = rules.play(own, other, pit, True)
            ceiling = max(ceiling, -floor_of(tables, theirs, mine))
    return ceiling


@compiled("int64(int64, int64, int64)")
def safest_pit(tables: Address, own: Row, other: Row) -> int:
    """The pit that forces the floor of a position in play."""
    return _entry(tables, own, other) % _PIT_DIGIT
