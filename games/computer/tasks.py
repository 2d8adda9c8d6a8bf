"""What the server asks of a worker, and what comes back: a line of JSON each."""

from typing import ClassVar

from msgspec import Raw, Struct

from engine.game import Game


class _Task(Struct, frozen=True, tag=True):
    rank: ClassVar[int]
    """Tasks with a lower rank run first."""

    game: Game
    seconds: float


class Choose(_Task, frozen=True):
    """Answered with a pit."""

    rank = 0
    level: int


class FindBest(_Task, frozen=True):
    """Answered with a `Line`."""

    rank = 1


class Value(_Task, frozen=True):
    """Answered with a `Line` for each legal pit."""

    rank = 1


class Sketch(_Task, frozen=True):
    """Answered with an ungraded `Analysis`."""

    rank = 2


class Analyse(_Task, frozen=True):
    """Answered with an `Analysis`."""

    rank = 3


Task = Choose | FindBest | Value | Sketch | Analyse


class Progress(Struct, tag=True):
    share: float


class Done(Struct, tag=True):
    """Also a worker's first line, once it has loaded the engine."""

    answer: Raw
