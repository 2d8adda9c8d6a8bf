"""A position as the rest of the program sees it: South, North, twelve lettered pits, two stores."""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from engine.board import PITS, Row, packed, seeds_in_store, unpacked
from engine.errors import SeedCountError
from engine.rules import SEEDS

LETTERS = "ABCDEFabcdef"
"""The pits in sowing order. A pit's index is its place in this string."""


class Side(StrEnum):
    SOUTH = "south"
    NORTH = "north"

    @property
    def opponent(self) -> "Side":
        return NORTH if self is SOUTH else SOUTH


SOUTH, NORTH = Side


class Position(Struct, frozen=True, gc=False, array_like=True):
    own: Row
    """The row and store of the side to move."""
    other: Row
    turn: Side

    @classmethod
    def of(cls, pits: list[int], stores: tuple[int, int], turn: Side) -> Self:
        if (seeds := sum(pits) + sum(stores)) != SEEDS:
            raise SeedCountError(SEEDS, seeds)
        south, north = packed(bytes(pits[:PITS]), stores[0]), packed(bytes(pits[PITS:]), stores[1])
        return cls(south, north, turn) if turn is SOUTH else cls(north, south, turn)

    @property
    def rows(self) -> tuple[Row, Row]:
        """South's, then North's."""
        return (self.own, self.other) if self.turn is SOUTH else (self.other, self.own)

    @property
    def pits(self) -> tuple[int, ...]:
        return tuple(unpacked(*self.rows))

    @property
    def stores(self) -> tuple[int, int]:
        south, north = self.rows
        return seeds_in_store(south), seeds_in_store(north)


START = Position.of([4] * 2 * PITS, (0, 0), SOUTH)
