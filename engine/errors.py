"""The two ways in which input can be wrong: it cannot be read, or the rules do not allow it."""

from enum import StrEnum


class MalformedError(ValueError):
    """Text that is not a pit, a position or a record."""


class IllegalError(ValueError):
    """Well-formed input that the rules do not allow."""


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
