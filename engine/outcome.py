"""How a game ended."""

from enum import StrEnum

from msgspec import Struct

from engine.position import Side


class Reason(StrEnum):
    # By the rules.
    MAJORITY = "majority"
    FEW_SEEDS = "few_seeds"
    NO_MOVE = "no_move"
    REPETITION = "repetition"
    MOVE_LIMIT = "move_limit"
    # By the players or their clock. The score is then the stores as they stand.
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"
    AGREEMENT = "agreement"
    ABANDONMENT = "abandonment"
    FORFEIT = "forfeit"
    # An imported record whose moves stop before the rules end the game. There is no sweep.
    RECORDED = "recorded"
    """It gives a result and no cause. The score and the winner are the record's own."""
    UNFINISHED = "unfinished"
    """It gives no result. The score is the stores, and there is no winner, yet it is no draw."""


BY_THE_RULES = frozenset(
    {Reason.MAJORITY, Reason.FEW_SEEDS, Reason.NO_MOVE, Reason.REPETITION, Reason.MOVE_LIMIT}
)


class Outcome(Struct, frozen=True, gc=False):
    winner: Side | None
    """None for a draw."""
    reason: Reason
    score: tuple[int, int]
    """South's, then North's, after any sweep."""
