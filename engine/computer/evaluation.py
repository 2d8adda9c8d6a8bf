"""What a position is worth to the player to move: their lead, and the seeds they may yet gain.

The second part is a sum of learned weights: one for each pit as it stands between its two
neighbours in this phase of the game, and one for how the seeds are split between the rows.
"""

from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.board import PITS, Row, seeds_in, seeds_in_row, seeds_in_store
from engine.computer.compiler import inlined
from engine.game import RuleSet
from engine.rules import SEEDS

SEED = 100
"""Values are whole hundredths of a seed."""

PLACES = 2 * PITS
PHASES = 8
SEEDS_A_PHASE = 5
FULL_NEIGHBOUR = 7
"""A neighbour with more seeds than this counts as having this many."""

PITS_SHAPE = (PHASES, PLACES, SEEDS + 1, FULL_NEIGHBOUR + 1, FULL_NEIGHBOUR + 1)
ROWS_SHAPE = (SEEDS + 1, SEEDS + 1)
WEIGHTS_FOLDER = Path(__file__).parent / "weights"

Table = NDArray[Any]


class Weights(NamedTuple):
    pits: Table
    rows: Table

    @classmethod
    def blank(cls) -> Self:
        """With these, only the seeds in the stores count."""
        return cls(np.zeros(PITS_SHAPE, np.int16), np.zeros(ROWS_SHAPE, np.int16))

    @classmethod
    def load(cls, rule_set: RuleSet, folder: Path = WEIGHTS_FOLDER) -> Self:
        with np.load(folder / f"{rule_set}.npz") as tables:
            return cls(tables["pits"], tables["rows"])

    def save(self, rule_set: RuleSet, folder: Path) -> None:
        np.savez_compressed(folder / f"{rule_set}.npz", pits=self.pits, rows=self.rows)


@inlined
def lead(own: Row, other: Row) -> int:
    return SEED * (seeds_in_store(own) - seeds_in_store(other))


@inlined
def phase_of(own: Row, other: Row) -> int:
    return min((seeds_in_row(own) + seeds_in_row(other)) // SEEDS_A_PHASE, PHASES - 1)


@inlined
def pattern(row: Row, facing: Row, pit: int) -> tuple[int, int, int]:
    """The seeds in a pit, in the one before it and in the one after it."""
    before = seeds_in(row, pit - 1) if pit > 0 else seeds_in(facing, PITS - 1)
    after = seeds_in(row, pit + 1) if pit < PITS - 1 else seeds_in(facing, 0)
    return seeds_in(row, pit), min(before, FULL_NEIGHBOUR), min(after, FULL_NEIGHBOUR)


@inlined
def evaluate(pits: Table, rows: Table, own: Row, other: Row) -> int:
    phase = phase_of(own, other)
    value: int = lead(own, other) + rows[seeds_in_row(own), seeds_in_row(other)]
    for pit in range(PITS):
        seeds, before, after = pattern(own, other, pit)
        value += pits[phase, pit, seeds, before, after]
        seeds, before, after = pattern(other, own, pit)
        value += pits[phase, PITS + pit, seeds, before, after]
    return value
