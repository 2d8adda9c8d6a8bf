"""All that a search reads and writes: its settings, the line it is on, and what it has seen.

It is one NumPy record, which compiled code passes around as a single pointer.
"""

from typing import Any

import numba
import numpy as np

from engine.board import PITS, Row
from engine.computer.compiler import compiled, inlined, prefetch
from engine.computer.evaluation import INPUTS_SHAPE, OUTPUTS_SHAPE
from engine.rules import MOST_PLIES

Memory = Any
"""A record of the type `MEMORY`."""
Holder = Any
"""An array of one such record. Python hands that over at once, and a bare record only in 2 ms."""

NO_PIT = -1
EXACT, AT_LEAST, AT_MOST = range(3)
TABLE_SIZE = 1 << 20
TABLE_DEPTH = 3
"""Nearer the horizon than this, searching costs less than looking in the table."""
FILTER_SIZE = 1 << 13
PROOF_SIZE = 1 << 14
"""The most positions that one proof may follow."""

ENTRY = np.dtype(
    [("key", "i8"), ("value", "i4"), ("depth", "i1"), ("bound", "i1"), ("pit", "i1")], align=True
)
MEMORY = np.dtype(
    [
        # The evaluation. It comes first, so that it lies aligned for the processor's widest loads.
        ("input_weights", "i2", INPUTS_SHAPE),
        ("output_weights", "i2", OUTPUTS_SHAPE),
        # The transposition table. A new entry always takes the place of an old one.
        ("table", ENTRY, TABLE_SIZE),
        # This is mixed into the key in each entry, so that raising it empties the table. It has no
        # say in where an entry goes, or earlier searches would decide which ones collide.
        ("generation", "i8"),
        # Settings.
        ("abapa", "?"),
        ("selective", "?"),  # whether unpromising moves are searched less deeply
        ("prunes", "?"),  # whether a position that looks far too good is taken on trust
        ("win_bonus", "i8"),
        ("tables", "i8"),  # the address of the endgame tables
        ("table_seeds", "i8"),  # the most seeds that they cover, or 0 without them
        # The search ends when it has made this many moves. To stop it, lower the limit.
        ("nodes", "i8"),
        ("node_limit", "i8"),
        # The position asked about, and the answer so far.
        ("root_ply", "i8"),
        ("only_pit", "i8"),
        ("best_pit", "i8"),
        ("best_value", "i8"),
        ("pit_bounds", "i8", (PITS, 2)),  # the least and the most that each pit can be worth
        # The keys of the positions that could come again, by ply, from `first_ply` on.
        ("first_ply", "i8"),
        ("path", "i8", MOST_PLIES + 1),
        ("path_filter", "u1", FILTER_SIZE),  # how many of those keys end in each way
        # The order of moves, by ply.
        ("ranks", "i8", (MOST_PLIES + 1, PITS)),
        ("killers", "i1", MOST_PLIES + 1),  # the pit that last refuted a line
        # The positions that a proof follows, with their plies, and their keys.
        ("proof_queue", "i8", (PROOF_SIZE, 3)),
        ("proven", "i8", 2 * PROOF_SIZE),
    ],
    align=True,
)
MEMORY_TYPE = numba.from_dtype(MEMORY)
HOLDER_TYPE = MEMORY_TYPE[::1]


@compiled("int64(int64, int64, int64)")
def key_of(own: Row, other: Row, ply: int) -> int:
    """A hash of a position and of whose turn it is."""
    half = np.uint64(32)
    key = np.uint64(own) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> half ^ np.uint64(other)) * np.uint64(0xD6E8FEB86659FD93)
    key = (key ^ key >> half) * np.uint64(0xD6E8FEB86659FD93)
    return int(np.int64(key ^ key >> half)) ^ ply & 1


@inlined
def enter(memory: Memory, key: int, ply: int) -> None:
    memory["path"][ply] = key
    memory["path_filter"][key % FILTER_SIZE] += 1


@inlined
def leave(memory: Memory, key: int) -> None:
    memory["path_filter"][key % FILTER_SIZE] -= 1


@inlined
def has_stood_before(memory: Memory, key: int, ply: int) -> bool:
    if memory["path_filter"][key % FILTER_SIZE] > 0:
        for earlier in range(memory["first_ply"], ply):
            if memory["path"][earlier] == key:
                return True
    return False


@inlined
def expect(memory: Memory, key: int) -> None:
    """The table outgrows the processor's caches, so an entry is sent for before it is needed."""
    prefetch(memory["table"][key % TABLE_SIZE])


@inlined
def is_about(memory: Memory, entry: Any, key: int) -> bool:
    return bool(entry["key"] == key ^ memory["generation"])


@inlined
def remember(memory: Memory, key: int, depth: int, value: int, bound: int, pit: int) -> None:
    entry = memory["table"][key % TABLE_SIZE]
    entry["key"] = key ^ memory["generation"]
    entry["depth"] = depth
    entry["value"] = value
    entry["bound"] = bound
    entry["pit"] = pit


@inlined
def settles(entry: Any, depth: int, alpha: int, beta: int) -> bool:
    """Whether an entry makes it needless to search its position again."""
    if entry["depth"] < depth:
        return False
    if entry["value"] >= beta:
        return bool(entry["bound"] != AT_MOST)
    return bool(entry["value"] <= alpha and entry["bound"] != AT_LEAST)
