"""Who is connected to a match, on this process and on the others, and who is served first."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from msgspec import Struct

from engine.position import Side
from games.core.sender import MOST_OWED, TOO_FAR_BEHIND, Frame, Sender
from games.live.bus import FORGET_AFTER, Headcount, bus
from games.live.heartbeat import pulse
from games.live.match import LiveMatch, Person, Seat
from games.live.signals import room_visited
from games.matches.models import now
from games.matches.terms import Millis

SOCKETS_A_TURN = 100
"""A crowd is served this many to a turn of the event loop, so that other moves slip in between."""
HEAD_START_SECONDS = 0.002
"""A large crowd waits this long, for the news to reach an opponent who is on another process."""
BUSY_BACKLOG = 50
"""With this many frames waiting for the crowd, its chat takes no new line."""


class Hello(Struct, tag="hello"):
    seat: Seat | None


@dataclass(slots=True, eq=False)
class Visitor:
    sender: Sender
    person: Person | None
    glancing: bool
    """A thumbnail: it gets states alone, and is not counted as watching."""
    address: str
    is_member: bool
    is_screen: bool = False
    """The big screen, which glances but also gets the commentary."""
    seat: Seat | None = None
    looked_at: Millis | None = None
    """When its page last said that it is in view: 0 if it is hidden, None if it never says."""

    @property
    def player(self) -> int | None:
        return self.person.id if self.person else None

    def note_look(self, is_hidden: bool | None) -> None:
        if is_hidden is not None:
            self.looked_at = 0 if is_hidden else now()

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
        visitor.sender.push(Frame(Hello(visitor.seat)))

    def remove(self, visitor: Visitor) -> None:
        self._group_of(visitor).pop(visitor, None)

    def reseat(self, match: LiveMatch) -> None:
        for visitor in [*self.players, *self.spectators]:
            if visitor.seat_in(match) != visitor.seat:
                self.remove(visitor)
                self.add(visitor, match)

    def tell_all(self, frame: Frame) -> None:
        """All but the thumbnails."""
        self.tell_players(frame)
        self.tell_crowd(frame, list(self.spectators))

    def tell_players(self, frame: Frame) -> None:
        for visitor in self.players:
            visitor.sender.push(frame)

    def tell_crowd(self, frame: Frame, crowd: list[Visitor]) -> None:
        if frame.key in self._backlog or len(self._backlog) < MOST_OWED:
            self._backlog[frame.key] = (frame, crowd)
        else:
            for visitor in crowd:
                visitor.sender.hang_up(TOO_FAR_BEHIND)
        if self._pass is None:
            self._pass = self._deliveries()
            if bus.is_on and len(crowd) > SOCKETS_A_TURN:
                asyncio.get_running_loop().call_later(
                    HEAD_START_SECONDS, self._serve_some, self._pass
                )
            else:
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
            visitor.sender.push(frame)
        if self._pass is not None:
            asyncio.get_running_loop().call_soon(self._serve_some, deliveries)

    def _group_of(self, visitor: Visitor) -> Group:
        if visitor.glancing:
            return self.glancing
        return self.players if visitor.seat else self.spectators


class Presence(Struct, tag="presence", omit_defaults=True):
    south: bool
    north: bool
    spectators: int
    after_outage: bool = False
    """Whoever is away has their whole time to come back again."""


class Attendance:
    __slots__ = (
        "_after_outage",
        "_audience",
        "_elsewhere",
        "_left_at",
        "_match_id",
        "_resident",
        "_telling",
        "_visited",
    )

    def __init__(self, match_id: str, audience: Audience) -> None:
        self._match_id, self._audience = match_id, audience
        self._elsewhere: dict[str, tuple[Headcount, Millis]] = {}
        self._telling = self._visited = self._after_outage = False
        self._resident: Side | None = None
        self._left_at: dict[str, Millis] = {}

    def away(self, side: Side, moment: Millis) -> Millis:
        """While Redis is down, somebody on another process may only seem to be away."""
        return pulse.uptime_since(max(self._left_at.get(side, moment), bus.failed_at), moment)

    def tell_of_outage(self) -> None:
        """A page whose socket has lasted through it would otherwise go on with its countdown."""
        if self._left_at:
            self._after_outage = True
            self._tell_soon()

    def keep_present(self, side: Side) -> None:
        """For a player who needs no socket."""
        if self._resident is None:
            self._resident = side
            self.changed_here()

    def changed_here(self) -> None:
        if not self._visited and (self._audience.players or self._audience.spectators):
            self._visited = True
            room_visited.send(Attendance, match_id=self._match_id)
        self.announce()
        self._tell_soon()

    def announce(self) -> None:
        """Tell the other processes, and forget those that have gone silent."""
        if not bus.is_on:
            return
        bus.publish(self._here())
        for process, (_, heard_at) in list(self._elsewhere.items()):
            if now() - heard_at > FORGET_AFTER:
                del self._elsewhere[process]
                self._tell_soon()

    def heard(self, process: str, headcount: Headcount) -> None:
        known = self._elsewhere.get(process)
        self._elsewhere[process] = (headcount, now())
        if known is None or known[0] != headcount:
            # That process may have just opened this room, and not know who is here.
            self.changed_here()

    def _here(self) -> Headcount:
        seats = {visitor.seat for visitor in self._audience.players} | {self._resident}
        south, north = (side in seats or "both" in seats for side in ("south", "north"))
        return Headcount(self._match_id, south, north, len(self._audience.spectators))

    def _tell_soon(self) -> None:
        """Arrivals are told together, and less often the larger the crowd."""
        if not self._telling:
            self._telling = True
            delay = 0.05 + len(self._audience.spectators) / 2000
            asyncio.get_running_loop().call_later(delay, self._tell)

    def _tell(self) -> None:
        self._telling = False
        counts = [self._here(), *(headcount for headcount, _ in self._elsewhere.values())]
        presence = Presence(
            south=any(count.south for count in counts),
            north=any(count.north for count in counts),
            spectators=sum(count.spectators for count in counts),
            after_outage=self._after_outage,
        )
        self._after_outage = False
        here = {"south": presence.south, "north": presence.north}
        self._left_at = {side: self._left_at.get(side, now()) for side in here if not here[side]}
        self._audience.tell_all(Frame(presence))
