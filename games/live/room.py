"""A room is a match in memory. It takes one action at a time, commits it, and then shows it."""

import asyncio
from collections.abc import Callable, Iterator

from django.utils.translation import gettext_lazy as _
from msgspec import Raw

from games.core import metrics
from games.core.database import readers, writer
from games.core.full_disk import disk_full
from games.core.refusal import Refusal, unavailable
from games.core.sender import Frame
from games.live import chat
from games.live.audience import Attendance, Audience, Visitor
from games.live.bus import (
    Changed,
    Commented,
    Headcount,
    Hidden,
    Hints,
    News,
    Revoked,
    Said,
    bus,
    hints_heard,
)
from games.live.heartbeat import LONGEST_GAP, pulse
from games.live.match import LiveMatch
from games.live.state import state_of
from games.live.store import Saved, load, newer_than, store
from games.matches.models import now
from games.matches.terms import Millis
from games.players.revocation import sockets

Transition = Callable[[LiveMatch, Millis], LiveMatch]


class Room:
    __slots__ = (
        "_lock",
        "attendance",
        "audience",
        "commented",
        "holders",
        "id",
        "is_open",
        "match",
    )

    match: LiveMatch

    def __init__(self, id: str) -> None:
        self.id = id
        self.is_open = False
        self.holders = 0
        self.commented = 0  # The newest revision of the commentary that was sent from here.
        self.audience = Audience()
        self.attendance = Attendance(id, self.audience)
        self._lock = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    async def open(self, known: LiveMatch | None) -> None:
        async with self._lock:
            if not self.is_open:
                self.adopt(known or await readers.run(load, self.id))

    async def act(self, transition: Transition) -> LiveMatch:
        async with self._lock:
            while True:
                if self.match.deadline is not None and pulse.is_older_than(LONGEST_GAP, now()):
                    await pulse.beat()
                before = self.match
                try:
                    after = transition(before, now())
                except Refusal:
                    # Another process may know more of the match than this one does.
                    if bus.is_on:
                        await self.reload()
                    if self.match is before:
                        raise
                    continue
                if after is before:
                    return after

                # Commit first: nobody may see a move that a crash could take back.
                saved = await store.save(before, after)
                if saved is Saved.COMMITTED:
                    self.adopt(after)
                    if bus.is_on:
                        bus.publish(Changed.to(after))
                    return after
                if saved is Saved.DISK_FULL:
                    raise disk_full()
                if saved is Saved.OVERTAKEN:
                    await self.reload()
                if saved is Saved.FAILED or self.match is before:
                    raise unavailable()

    async def reload(self) -> None:
        self.adopt(await readers.run(load, self.id))

    def adopt(self, match: LiveMatch) -> None:
        """Take a committed match and show it to everyone, unless it is old news."""
        if not self.is_open:
            self.match, self.is_open = match, True
            return
        before, audience = self.match, self.audience
        if match.version <= before.version:
            return
        self.match = match
        if match.south != before.south or match.north != before.north or match.host != before.host:
            audience.reseat(match)
            self.attendance.changed_here()
        frame = self._state()
        audience.tell_players(frame)
        if audience.spectators or audience.glancing:
            audience.tell_crowd(frame, [*audience.spectators, *audience.glancing])

    def _state(self) -> Frame:
        frame = Frame(state_of(self.match, now()))
        frame.key = self.id  # One socket may show several matches.
        return frame

    def add_small_board(self, visitor: Visitor) -> None:
        self.audience.glancing[visitor] = None
        visitor.sender.push(self._state())

    def admit(self, visitor: Visitor) -> None:
        self.audience.add(visitor, self.match)
        visitor.sender.push(self._state())
        if not visitor.glancing:
            self.attendance.changed_here()

    def dismiss(self, visitor: Visitor) -> None:
        self.audience.remove(visitor)
        if not visitor.glancing:
            self.attendance.changed_here()

    async def say(self, visitor: Visitor, typed: str, ref: str | None) -> chat.Line:
        draft = chat.draft(self.match, visitor.player, visitor.is_member, typed, ref)
        if draft.seat is None and self.audience.is_behind:
            raise Refusal("chat_busy", _("The chat is too busy. Try again in a moment."), 429)
        await readers.run(chat.spend_limits, draft, visitor.address)
        line, is_new = await writer.run(chat.record, draft)
        if is_new:
            self.show_line(line)
            bus.publish(Said(self.id, line))
        return line

    def show_line(self, line: chat.Line) -> None:
        frame = Frame(line, is_skippable=False)
        if line.room == "players" or chat.players_hear_spectators(self.match):
            self.audience.tell_players(frame)
        if line.room == "spectators":
            self.audience.tell_crowd(frame, list(self.audience.spectators))

    def hide_line(self, id: int) -> None:
        self.audience.tell_all(Frame(chat.LineHidden(id), is_skippable=False))

    def show_commentary(self, news: Commented) -> None:
        self.commented = max(self.commented, news.revision)
        frame, audience = Frame(Raw(news.frame), is_skippable=False), self.audience
        screens = (visitor for visitor in audience.glancing if visitor.is_screen)
        audience.tell_players(frame)
        audience.tell_crowd(frame, [*audience.spectators, *screens])


class Rooms:
    """The rooms of this process. A room lasts while a socket or an action holds it."""

    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._resumed_at: Millis = 0
        metrics.rooms.set_function(lambda: len(self._rooms))

    def __iter__(self) -> Iterator[Room]:
        return iter([room for room in self._rooms.values() if room.is_open])

    def get(self, id: str) -> Room | None:
        return self._rooms.get(id)

    async def hold(self, id: str, known: LiveMatch | None = None) -> Room:
        """The match's room, until `release`. A caller that has just loaded the match passes it."""
        room = self._rooms.get(id) or self._rooms.setdefault(id, Room(id))
        room.holders += 1
        try:
            if not room.is_open:
                await room.open(known)
            elif known:  # A login changes finished matches behind their rooms' backs.
                room.adopt(known)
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

    async def announce(self, news: News) -> None:
        """`tell_everywhere`, for a thread to call through `async_to_sync`."""
        self.tell_everywhere(news)

    def tell_everywhere(self, news: News) -> None:
        self.hear("", news)
        bus.publish(news)

    def tell_of_any_outage(self) -> None:
        if self._resumed_at != pulse.resumed_at:
            self._resumed_at = pulse.resumed_at
            for room in self:
                room.attendance.tell_of_outage()

    def hear(self, process: str, news: News) -> None:
        if isinstance(news, Revoked):
            sockets.check_soon(news.player)
            return
        if isinstance(news, Hints):
            hints_heard.send(Hints, hints=news.hints)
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
            case Commented():
                room.show_commentary(news)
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
