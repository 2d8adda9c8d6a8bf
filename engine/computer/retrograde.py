"""Builds the endgame tables by working back from the end of the game, a seed at a time.

Until a capture, play stays among the boards of one number of seeds, with the stores as they are.
That is solved for one player, who wants a high final margin, against an opponent who wants a low
one. Every floor starts at the worst, and is raised in two ways until neither adds anything:

1. The player can force a capture, an ending or a position that is already worth more.
2. The player can keep the game among positions whose sweeps are all worth more, so that it
   does not matter which of them is the first to come again.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numba import boolean, int8, int32, int64, uint8, void

from engine import rules
from engine.board import PITS, packed, seeds_in_store, stored
from engine.computer.compiler import compiled
from engine.computer.endgame import (
    FULLEST_STORE,
    Address,
    board_number,
    boards_with,
    ceiling_of,
    entries,
    first_entry,
    first_outlook,
    floor_of,
    margin_at_end,
    outlook_of,
    size_up_to,
)
from engine.computer.evaluation import Table

PLAYER, OPPONENT = range(2)
"""Whose turn it is. Margins are always the player's, in arrays indexed by turn and then board."""

_BARRED, _CAPTURES = -1, -2
_MARGINS, _MOVES = int8[:, ::1], int32[:, ::1]


class Graph(NamedTuple):
    """The boards of one number of seeds, by `board_number`, and the moves between them."""

    rows: Table
    """The mover's row and the other, with empty stores."""
    moves: Table
    """For each pit, the board that it leads to, or _BARRED, or _CAPTURES."""
    parents: Table
    first_parent: Table
    """The boards that lead to board n are `parents[first_parent[n] : first_parent[n + 1]]`."""


def build(most_seeds: int) -> Table:
    tables = np.zeros(size_up_to(most_seeds), np.uint8)
    for seeds in range(1, most_seeds + 1):
        graph = _graph(seeds)
        for store in range(FULLEST_STORE - seeds, FULLEST_STORE + 1):
            first = first_entry(seeds, store)
            tables[first : first + len(graph.rows)] = _floors(tables, graph, seeds, store)
        first = first_outlook(seeds)
        tables[first : first + len(graph.rows)] = _outlooks(tables, graph, seeds)
    return tables


def _rows_with(seeds: int) -> Table:
    choices = combinations_with_replacement(range(PITS), seeds)
    return np.array([packed(bytes(map(pits.count, range(PITS))), 0) for pits in choices], np.int64)


def _graph(seeds: int) -> Graph:
    boards = boards_with(seeds)
    rows, moves = np.empty((boards, 2), np.int64), np.empty((boards, PITS), np.int32)
    first_parent = np.zeros(boards + 1, np.int32)
    for own in range(seeds + 1):
        _list_moves(_rows_with(own), _rows_with(seeds - own), rows, moves, first_parent)
    np.cumsum(first_parent, out=first_parent)
    parents = np.empty(first_parent[-1], np.int32)
    _list_parents(moves, parents, first_parent)
    return Graph(rows, moves, parents, first_parent)


@compiled(void(int64[::1], int64[::1], int64[:, ::1], _MOVES, int32[::1]))
def _list_moves(owns: Table, others: Table, rows: Table, moves: Table, arrivals: Table) -> None:
    for own in owns:
        for other in others:
            board = board_number(own, other)
            rows[board, 0], rows[board, 1] = own, other
            for pit in range(PITS):
                moves[board, pit] = _BARRED
                if rules.is_legal(own, other, pit, True):
                    mine, theirs = rules.play(own, other, pit, True)
                    if seeds_in_store(mine) > 0:
                        moves[board, pit] = _CAPTURES
                    else:
                        moves[board, pit] = board_number(theirs, mine)
                        arrivals[moves[board, pit]] += 1


@compiled(void(_MOVES, int32[::1], int32[::1]))
def _list_parents(moves: Table, parents: Table, ends: Table) -> None:
    """Each board's parents are filled in backwards, which leaves `ends` at their beginnings."""
    for board in range(len(moves)):
        for pit in range(PITS):
            child = moves[board, pit]
            if child >= 0:
                ends[child] -= 1
                parents[ends[child]] = board


def _floors(tables: Table, graph: Graph, seeds: int, store: int) -> Table:
    """The entries of a player with this store. Those of fewer seeds are already in `tables`."""
    other_store = rules.SEEDS - seeds - store
    exits, sweeps = np.empty((2, 2, len(graph.rows)), np.int8)
    exit_pits = np.zeros(len(graph.rows), np.uint8)
    _find_exits(tables.ctypes.data, *graph[:2], store, other_store, exits, exit_pits, sweeps)
    return _solve(graph, exits, exit_pits, sweeps, store - other_store, seeds)


def _outlooks(tables: Table, graph: Graph, seeds: int) -> Table:
    """These are the floors of a game with no stores, in which every repetition is a draw."""
    exits = np.empty((2, len(graph.rows)), np.int8)
    _find_gains(tables.ctypes.data, *graph[:2], exits)
    return _solve(graph, exits, np.zeros(len(graph.rows), np.uint8), np.zeros_like(exits), 0, seeds)


def _solve(
    graph: Graph, exits: Table, exit_pits: Table, sweeps: Table, lead: int, seeds: int
) -> Table:
    def settle(margins: Table, pits: Table, stale: Table, *, rising: bool) -> None:
        _settle(*graph[1:], exits, exit_pits, floors, margins, pits, stale, rising)

    floors, pits = np.full_like(exits, lead - seeds), exit_pits.copy()
    while True:
        settle(floors, pits, np.ones(floors.shape, bool), rising=True)
        # Hope for every sweep, and then give up the hopes that the opponent can spoil.
        hopes, hoping_pits = np.maximum(floors, sweeps), pits.copy()
        settle(hopes, hoping_pits, hopes > floors, rising=False)
        if np.array_equal(hopes, floors):
            return entries(floors[PLAYER] - lead, pits)
        pits = np.where(hopes[PLAYER] > floors[PLAYER], hoping_pits, pits)
        floors = hopes


@compiled(void(int64, int64[:, ::1], _MOVES, int64, int64, _MARGINS, uint8[::1], _MARGINS))
def _find_exits(
    tables: Address,
    rows: Table,
    moves: Table,
    store: int,
    other_store: int,
    exits: Table,
    exit_pits: Table,
    sweeps: Table,
) -> None:
    """What the mover's best capture comes to, or the sweep where they have no move."""
    for turn, sign in (PLAYER, 1), (OPPONENT, -1):
        for board in range(len(rows)):
            own = stored(rows[board, 0], store if turn == PLAYER else other_store)
            other = stored(rows[board, 1], other_store if turn == PLAYER else store)
            sweep = margin_at_end(own, other, rules.IN_PLAY, True)
            best = -rules.SEEDS if rules.standing(own, other, True) == rules.IN_PLAY else sweep
            for pit in range(PITS):
                if moves[board, pit] == _CAPTURES:
                    mine, theirs = rules.play(own, other, pit, True)
                    if turn == OPPONENT:
                        best = max(best, -floor_of(tables, theirs, mine))
                        continue
                    margin = -ceiling_of(tables, theirs, mine)
                    if margin > best:
                        best, exit_pits[board] = margin, pit
                elif moves[board, pit] != _BARRED and turn == PLAYER and best == -rules.SEEDS:
                    exit_pits[board] = pit  # Where nothing can be forced, any legal pit will do.
            exits[turn, board], sweeps[turn, board] = sign * best, sign * sweep


@compiled(void(int64, int64[:, ::1], _MOVES, _MARGINS))
def _find_gains(tables: Address, rows: Table, moves: Table, exits: Table) -> None:
    """As `_find_exits`, by the outlooks."""
    for board in range(len(rows)):
        own, other, best = rows[board, 0], rows[board, 1], -rules.SEEDS
        if rules.standing(own, other, True) != rules.IN_PLAY:
            best = margin_at_end(own, other, rules.NO_MOVE, True)
        for pit in range(PITS):
            if moves[board, pit] == _CAPTURES:
                mine, theirs = rules.play(own, other, pit, True)
                best = max(best, seeds_in_store(mine) - outlook_of(tables, theirs, mine))
        exits[PLAYER, board], exits[OPPONENT, board] = best, -best


@compiled(
    void(
        *(_MOVES, int32[::1], int32[::1]),
        *(_MARGINS, uint8[::1], _MARGINS),
        *(_MARGINS, uint8[::1], boolean[:, ::1], boolean),
    )
)
def _settle(
    moves: Table,
    parents: Table,
    first_parent: Table,
    exits: Table,
    exit_pits: Table,
    floors: Table,
    margins: Table,
    pits: Table,
    stale: Table,
    rising: bool,
) -> None:
    """Raise margins, or lower them as far as `floors`, to what the mover's best pit leads to.

    A rising margin keeps the pit that first reached it. Another pit that later seems as good may
    only lead round in a circle.
    """
    has_changed = True
    while has_changed:
        has_changed = False
        for turn, sign in (PLAYER, 1), (OPPONENT, -1):
            for board in range(len(moves)):
                if not stale[turn, board]:
                    continue
                stale[turn, board] = False
                best, best_pit = sign * exits[turn, board], int(exit_pits[board])
                for pit in range(PITS):
                    child = moves[board, pit]
                    if child >= 0 and sign * margins[1 - turn, child] > best:
                        best, best_pit = sign * margins[1 - turn, child], pit
                margin = max(sign * best, floors[turn, board])
                changes = margin > margins[turn, board] if rising else margin < margins[turn, board]
                if turn == PLAYER and (changes or not rising):
                    pits[board] = best_pit
                if changes:
                    margins[turn, board], has_changed = margin, True
                    for link in range(first_parent[board], first_parent[board + 1]):
                        held = margins[1 - turn, parents[link]]
                        stale[1 - turn, parents[link]] |= margin > held if rising else margin < held
