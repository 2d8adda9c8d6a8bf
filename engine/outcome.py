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


class Outcome(Struct, frozen=True, gc=False):
    winner: Side | None
    """None for a draw."""
    reason: Reason
    score: tuple[int, int]
    """South's, then North's, after any sweep."""
