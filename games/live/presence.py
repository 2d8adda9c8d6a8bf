"""Who is connected to a match, on this process and on the others."""

import asyncio
from collections.abc import Callable

from msgspec import Struct

from engine.position import Side
from games.live.audience import Audience
from games.live.heartbeat import pulse
from games.live.outlet import Frame
from games.live.relay import Headcount, relay
from games.matches.models import now
from games.matches.terms import SECOND, Millis

ANNOUNCE_EVERY = 5 * SECOND
FORGET_AFTER = 12 * SECOND

on_first_arrival: list[Callable[[str], None]] = []
"""Told the id of a match when its room has its first visitor, before presence is told."""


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
        return pulse.uptime_since(max(self._left_at.get(side, moment), relay.failed_at), moment)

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
            for listener in on_first_arrival:
                listener(self._match_id)
        self.announce()
        self._tell_soon()

    def announce(self) -> None:
        """Tell the other processes, and forget those that have gone silent."""
        if not relay.is_on:
            return
        relay.publish(self._here())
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
        frame = Frame(presence)
        self._audience.tell_players(frame)
        self._audience.tell_crowd(frame, list(self._audience.spectators), supersedes=True)
