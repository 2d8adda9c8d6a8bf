"""A game with what was written about it, as OGN carries it, and the ways in which one is broken."""

from enum import StrEnum

from msgspec import Struct

from engine.errors import Bar, IllegalMoveError, MalformedError
from engine.game import RuleSet
from engine.outcome import Outcome
from engine.position import NORTH, SOUTH, Position
from engine.tree import Tree

UNKNOWN = "?"
NO_RESULT = "*"
ROSTER = ("Event", "Site", "Date", "Round", "South", "North")
"""The tags that every record is written with, between its Variant and its Result."""
VARIANTS = {RuleSet.ABAPA: "Oware Abapa", RuleSet.QUICK: "Oware Quick"}
WINNERS = {SOUTH: "South", NORTH: "North", None: "Draw"}
TAG_NAMES = {
    name.lower(): name for name in ("Variant", *ROSTER, "Result", "FEN", "Termination", "Winner")
} | {"p1": "South", "p2": "North"}
"""The tags that mean something here, by their names in lower case. P1 and P2 are PlayStrategy's."""
BEFORE_THE_FIRST_MOVE = "Before the first move: "
"""Aualé fails on a comment there, so it is written after that move, behind these words."""

MOST_TAGS = 100
LONGEST_TAG = 255
LONGEST_COMMENT = 4000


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
    variations: Tree = Tree()
    """The lines that leave its moves or go on after them, with the comments on those lines."""


class Flaw(StrEnum):
    NOT_A_MOVE = "not_a_move"
    BAD_TAG = "bad_tag"
    OPEN_COMMENT = "open_comment"
    OPEN_VARIATION = "open_variation"
    NO_MOVES = "no_moves"
    OTHER_VARIANT = "other_variant"
    TOO_MANY_TAGS = "too_many_tags"
    NO_SUCH_NUMBERING = "no_such_numbering"


class Doubt(StrEnum):
    LEFT_OFF = "left_off"
    GAINS = "gains"
    RESULT = "result"
    RESULT_BELOW_STORES = "result_below_stores"
    DATE = "date"
    VARIATIONS = "variations"
    ILLEGAL_VARIATION = "illegal_variation"
    UNREAD_VARIATION = "unread_variation"
    UNREAD_TAG = "unread_tag"
    LONG_TAGS = "long_tags"
    LONG_COMMENTS = "long_comments"


class Notice(Struct, frozen=True):
    """How a record differs from what was written. It is no error."""

    doubt: Doubt
    count: int = 1
    ply: int = 0
    written: str = ""
    actual: str = ""


class MalformedRecordError(MalformedError):
    def __init__(self, flaw: Flaw, ply: int = 0, text: str = "") -> None:
        """`ply` counts from 1, and is 0 for a flaw that is not among the moves."""
        self.flaw, self.ply, self.text = flaw, ply, text[:40]
        super().__init__(f"{flaw} at ply {ply}: {self.text!r}")


class AmbiguousRecordError(MalformedError):
    def __init__(self, readings: list[str]) -> None:
        """`readings` are the legal games that its numbered pits may stand for."""
        self.readings = readings
        super().__init__(f"its numbered pits can be read in {len(readings)} ways")


class IllegalRecordError(IllegalMoveError):
    def __init__(self, pit: str, bar: Bar, ply: int) -> None:
        super().__init__(pit, bar)
        self.pit, self.ply = pit, ply


def move_number(ply: int, start: Position) -> int:
    """South's ply and North's reply share a number."""
    return (ply + 1 + (start.turn is NORTH)) // 2


def written_score(score: tuple[int, int]) -> str:
    return f"{score[0]}-{score[1]}"
