"""A game with what was written about it, as OGN carries it, and the ways in which one is broken."""

from enum import StrEnum

from msgspec import Struct

from engine.errors import Bar, IllegalMoveError, MalformedError
from engine.game import RuleSet
from engine.outcome import Outcome
from engine.position import NORTH, SOUTH, Position

UNKNOWN = "?"
NO_RESULT = "*"
ROSTER = ("Event", "Site", "Date", "Round", "South", "North")
"""The tags that every record is written with, between its Variant and its Result."""
VARIANTS = {RuleSet.ABAPA: "Oware Abapa", RuleSet.QUICK: "Oware Quick"}
WINNERS = {SOUTH: "South", NORTH: "North", None: "Draw"}


class Record(Struct, frozen=True):
    rule_set: RuleSet
    start: Position
    moves: str
    outcome: Outcome | None
    """None while the game is in play."""
    tags: dict[str, str] = {}
    """Those that are known, and that say more than the fields above."""
    comments: dict[int, str] = {}
    """By the ply that each follows: 0 is before the first move."""


class Flaw(StrEnum):
    NOT_A_MOVE = "not_a_move"
    BAD_TAG = "bad_tag"
    OPEN_COMMENT = "open_comment"
    OPEN_VARIATION = "open_variation"
    TOO_DEEP = "too_deep"
    NO_MOVES = "no_moves"
    OTHER_VARIANT = "other_variant"


class MalformedRecordError(MalformedError):
    def __init__(self, flaw: Flaw, ply: int = 0, text: str = "") -> None:
        """`ply` counts from 1, and is 0 for a flaw that is not among the moves."""
        self.flaw, self.ply, self.text = flaw, ply, text[:40]
        super().__init__(f"{flaw} at ply {ply}: {self.text!r}")


class IllegalRecordError(IllegalMoveError):
    def __init__(self, pit: str, bar: Bar, ply: int) -> None:
        super().__init__(pit, bar)
        self.pit, self.ply = pit, ply


def move_number(ply: int, start: Position) -> int:
    """South's ply and North's reply share a number."""
    return (ply + 1 + (start.turn is NORTH)) // 2


def written_score(score: tuple[int, int]) -> str:
    return f"{score[0]}-{score[1]}"
