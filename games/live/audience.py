"""The sockets open on one match, and the order in which they are served: players first."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from msgspec import Struct

from games.live.match import LiveMatch, Person, Seat
from games.live.outlet import MOST_OWED, TOO_FAR_BEHIND, Frame, Outlet

SOCKETS_A_TURN = 100
"""A crowd is served this many to a turn of the event loop, so that other moves slip in between."""
BUSY_BACKLOG = 50
"""With this many frames waiting for the crowd, its chat takes no new line."""


class Hello(Struct, tag="hello"):
    seat: Seat | None


@dataclass(slots=True, eq=False)
class Visitor:
    outlet: Outlet
    person: Person | None
    glancing: bool
    """A thumbnail: it gets states alone, and is not counted as watching."""
    address: str
    is_member: bool
    seat: Seat | None = None

    def seat_in(self, match: LiveMatch) -> Seat | None:
        return None if self.glancing or self.person is None else match.seat_of(self.person.id)


Group = dict[Visitor, None]
"""A set in the order of arrival, which is the order in memory, and so is quicker to serve."""


class Audience:
    __slots__ = ("_backlog", "_pass", "glancing", "players", "spectators")

    def __init__(self) -> None:
        self.players: Group = {}
        self.spectators: Group = {}
        self.glancing: Group = {}
        self._backlog: dict[object, tuple[Frame, list[Visitor]]] = {}
        self._pass: Iterator[tuple[Frame, Visitor]] | None = None

    @property
    def is_behind(self) -> bool:
        return len(self._backlog) >= BUSY_BACKLOG

    def add(self, visitor: Visitor, match: LiveMatch) -> None:
        visitor.seat = visitor.seat_in(match)
        self._group_of(visitor)[visitor] = None
        visitor.outlet.push(Frame(Hello(visitor.seat)))

    def remove(self, visitor: Visitor) -> None:
        self._group_of(visitor).pop(visitor, None)

    def reseat(self, match: LiveMatch) -> None:
        for visitor in [*self.players, *self.spectators]:
            if visitor.seat_in(match) != visitor.seat:
                self.remove(visitor)
                self.add(visitor, match)

    def tell_players(self, frame: Frame) -> None:
        for visitor in self.players:
            visitor.outlet.push(frame)

    def tell_crowd(self, frame: Frame, crowd: list[Visitor], supersedes: bool) -> None:
        """A frame that `supersedes` takes the place of any of its kind that is still waiting."""
        if supersedes or len(self._backlog) < MOST_OWED:
            self._backlog[frame.key] = (frame, crowd)
        else:
            for visitor in crowd:
                visitor.outlet.hang_up(TOO_FAR_BEHIND)
        if self._pass is None:
            self._pass = self._deliveries()
            self._serve_some(self._pass)

    def _deliveries(self) -> Iterator[tuple[Frame, Visitor]]:
        while self._backlog:
            frame, crowd = self._backlog.pop(next(iter(self._backlog)))
            for visitor in crowd:
                # Whoever has taken a seat meanwhile has been sent something newer.
                if visitor.seat is None:
                    yield frame, visitor
        self._pass = None

    def _serve_some(self, deliveries: Iterator[tuple[Frame, Visitor]]) -> None:
        for frame, visitor in islice(deliveries, SOCKETS_A_TURN):
            visitor.outlet.push(frame)
        if self._pass is not None:
            asyncio.get_running_loop().call_soon(self._serve_some, deliveries)

    def _group_of(self, visitor: Visitor) -> Group:
        if visitor.glancing:
            return self.glancing
        return self.players if visitor.seat else self.spectators
