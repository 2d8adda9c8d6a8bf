"""The rooms of this process. A room lasts while a socket or an action holds it."""

import asyncio
from collections.abc import Iterator

from games.database import readers
from games.live import metrics
from games.live.doorkeeper import doorkeeper
from games.live.match import LiveMatch
from games.live.relay import Changed, Headcount, Hidden, News, Revoked, Said, relay
from games.live.room import Room, Transition
from games.live.statements import newer_than


class Rooms:
    loop: asyncio.AbstractEventLoop
    """The loop that every room lives on."""

    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        metrics.rooms.set_function(lambda: len(self._rooms))

    def __iter__(self) -> Iterator[Room]:
        return iter([room for room in self._rooms.values() if room.is_open])

    @property
    def are_served(self) -> bool:
        return hasattr(self, "loop")

    async def hold(self, id: str, known: LiveMatch | None = None) -> Room:
        """The match's room, until `release`. A caller that has just loaded the match passes it."""
        room = self._rooms.get(id) or self._rooms.setdefault(id, Room(id))
        room.holders += 1
        try:
            if not room.is_open:
                await room.open(known)
        except BaseException:
            self.release(room)
            raise
        return room

    def release(self, room: Room) -> None:
        room.holders -= 1
        if room.holders == 0:
            del self._rooms[room.id]

    async def act(
        self, id: str, transition: Transition, known: LiveMatch | None = None
    ) -> LiveMatch:
        room = await self.hold(id, known)
        try:
            return await room.act(transition)
        finally:
            self.release(room)

    def act_from_thread(self, match: LiveMatch, transition: Transition) -> LiveMatch:
        """For views, which run beside the loop."""
        acting = self.act(match.id, transition, match)
        return asyncio.run_coroutine_threadsafe(acting, self.loop).result()

    def tell_of_revocation(self, player_id: int, **_signal: object) -> None:
        """From any thread."""
        if self.are_served:
            self.loop.call_soon_threadsafe(doorkeeper.doubt, player_id)
            self.loop.call_soon_threadsafe(relay.publish, Revoked(player_id))

    def tell_of_hidden_line(self, match_id: str, line_id: int) -> None:
        """From any thread."""
        if self.are_served:
            news = Hidden(match_id, line_id)
            self.loop.call_soon_threadsafe(self.hear, "", news)
            self.loop.call_soon_threadsafe(relay.publish, news)

    def hear(self, process: str, news: News) -> None:
        if isinstance(news, Revoked):
            doorkeeper.doubt(news.player)
            return
        room = self._rooms.get(news.match_id)
        match news:
            case _ if room is None:
                pass
            case Changed():
                room.adopt(news.match)
            case Said() if room.is_open:
                room.show_line(news.line)
            case Hidden():
                room.hide_line(news.line_id)
            case Headcount():
                room.attendance.heard(process, news)

    async def catch_up(self) -> None:
        """Reload the rooms that the database is ahead of, whatever news was lost."""
        versions = [(room.id, room.match.version) for room in self if not room.is_busy]
        if not versions:
            return
        seen = dict(versions)
        for id in await readers.run(newer_than, versions):
            room = self._rooms.get(id)
            # A room that has moved on meanwhile was not left behind.
            if room and room.is_open and room.match.version == seen[id] and not room.is_busy:
                await room.reload()


rooms = Rooms()
