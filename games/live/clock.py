"""A match's clock: a value that is handed the time."""

from typing import Self

from msgspec import Struct

from engine.position import SOUTH, Side
from games.matches.terms import DAY, SECOND, Millis, TimeControl

MOST_REFUND: Millis = 500
"""Each move is given back the mover's round trip, up to this."""


class Clock(Struct, frozen=True, gc=False, array_like=True):
    """What each side had when their clock last stopped.

    A running clock is the match's deadline, so that one column says when a match is due, and
    moving that deadline is all it takes to give time back.
    """

    control: TimeControl
    south: Millis
    north: Millis

    @classmethod
    def full(cls, control: TimeControl) -> Self:
        time = control.days * DAY if control.days else (control.initial or 0) * SECOND
        return cls(control, time, time)

    def of(self, side: Side) -> Millis:
        return self.south if side is SOUTH else self.north

    def showing(self, side: Side, time: Millis) -> "Clock":
        if side is SOUTH:
            return Clock(self.control, time, self.north)
        return Clock(self.control, self.south, time)

    def after_move(self, side: Side, left: Millis) -> "Clock":
        if self.control.days:
            return Clock.full(self.control)
        return self.showing(side, left + (self.control.increment or 0) * SECOND)
