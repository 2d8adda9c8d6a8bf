"""What a position is worth to the player to move: their lead, and the seeds they may yet gain.

The second part comes from a small neural network. Each of its units adds up a weight for the seeds
in each pit and in each row. The sum is clipped and squared, which lets a unit see how pits bear on
one another, and is then weighed by the phase of the game. It is all in whole numbers, so every
processor gives the same value.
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

INPUTS = 2 * PITS + 2
UNITS = 64
FULL = 256
"""A unit's sum is clipped just below this, which stands for 1."""
PHASES = 8
SEEDS_A_PHASE = 5

INPUTS_SHAPE = (INPUTS, SEEDS + 1, UNITS)
OUTPUTS_SHAPE = (PHASES, UNITS)
WEIGHTS_FOLDER = Path(__file__).parent / "weights"

Table = NDArray[Any]


class Weights(NamedTuple):
    inputs: Table
    outputs: Table

    @classmethod
    def blank(cls) -> Self:
        """With these, only the seeds in the stores count."""
        return cls(np.zeros(INPUTS_SHAPE, np.int16), np.zeros(OUTPUTS_SHAPE, np.int16))

    @classmethod
    def load(cls, rule_set: RuleSet, folder: Path = WEIGHTS_FOLDER) -> Self:
        with np.load(folder / f"{rule_set}.npz") as tables:
            return cls(tables["inputs"], tables["outputs"])

    def save(self, rule_set: RuleSet, folder: Path) -> None:
        np.savez_compressed(folder / f"{rule_set}.npz", inputs=self.inputs, outputs=self.outputs)


@inlined
def lead(own: Row, other: Row) -> int:
    return SEED * (seeds_in_store(own) - seeds_in_store(other))


@inlined
def phase_of(own: Row, other: Row) -> int:
    return min((seeds_in_row(own) + seeds_in_row(other)) // SEEDS_A_PHASE, PHASES - 1)


@inlined
def seeds_at(own: Row, other: Row, input: int) -> int:
    """The inputs are the twelve pits, and then the two rows."""
    if input < 2 * PITS:
        return seeds_in(own if input < PITS else other, input % PITS)
    return seeds_in_row(own if input == 2 * PITS else other)


@inlined
def evaluate(inputs: Table, outputs: Table, own: Row, other: Row) -> int:
    # The narrow types let the compiler work on eight units or more at once.
    phase, gain = phase_of(own, other), np.int32(0)
    for unit in range(UNITS):
        total = 0
        for input in range(INPUTS):
            total += inputs[input, seeds_at(own, other, input), unit]
        level = min(max(np.int16(total), np.int16(0)), np.int16(FULL - 1))
        square = np.int16(np.uint16(np.int32(level) * level) // FULL)
        gain = np.int32(gain + square * outputs[phase, unit])
    return lead(own, other) + int(gain) // FULL
