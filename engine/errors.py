"""The two ways in which input can be wrong: it cannot be read, or the rules do not allow it."""

from enum import StrEnum


class MalformedError(ValueError):
    """Text that is not a pit, a position or a record."""


class IllegalError(ValueError):
    """Well-formed input that the rules do not allow."""


class FenFlaw(StrEnum):
    """Why a position's text cannot be read."""

    SHAPE = "shape"
    COUNT = "count"
    TURN = "turn"


_FEN_FLAWS = {
    FenFlaw.SHAPE: "a position is 12 pits, 2 stores and S or N, joined by dashes, like {}",
    FenFlaw.COUNT: "{!r} is not a number of seeds",
    FenFlaw.TURN: "the side to move is S or N, not {!r}",
}


class MalformedFenError(MalformedError):
    def __init__(self, flaw: FenFlaw, text: str) -> None:
        """`text` is the part at fault, or an example if the whole has the wrong shape."""
        super().__init__(_FEN_FLAWS[flaw].format(text))
        self.flaw, self.text = flaw, text


class SeedCountError(IllegalError):
    def __init__(self, wanted: int, held: int) -> None:
        super().__init__(f"a position holds {wanted} seeds, and this one holds {held}")
        self.wanted, self.held = wanted, held


class Bar(StrEnum):
    """Why a pit may not be played."""

    GAME_OVER = "game_over"
    OPPONENTS = "opponents"
    EMPTY = "empty"
    STARVES = "starves"
    MUST_FEED = "must_feed"


_CAUSES = {
    Bar.GAME_OVER: "the game is over",
    Bar.OPPONENTS: "it is the opponent's pit",
    Bar.EMPTY: "it is empty",
    Bar.STARVES: "it would leave the opponent with no seeds",
    Bar.MUST_FEED: "the opponent has no seeds, and it does not feed them",
}


class IllegalMoveError(IllegalError):
    def __init__(self, pit: str, bar: Bar) -> None:
        super().__init__(f"{pit} cannot be played: {_CAUSES[bar]}")
        self.bar = bar
