"""One match in memory: it takes one action at a time, commits it, and then shows it."""

import asyncio
from collections.abc import Callable

from django.utils.translation import gettext_lazy as _

from games.database import readers, writer
from games.live import chat
from games.live.audience import Audience, Visitor
from games.live.heartbeat import LONGEST_GAP, pulse
from games.live.match import LiveMatch
from games.live.outlet import Frame
from games.live.presence import Attendance
from games.live.relay import Changed, Said, relay
from games.live.state import state_of
from games.live.store import Saved, load, store
from games.matches.models import now
from games.matches.terms import Millis
from games.refusal import Refusal, unavailable

Transition = Callable[[LiveMatch, Millis], LiveMatch]

on_commit: list[Callable[[LiveMatch], None]] = []
"""Told of every change that this process commits, so each must be quick: at most, wake a job."""


class Room:
    __slots__ = ("_turn", "attendance", "audience", "holders", "id", "is_open", "match")

    match: LiveMatch

    def __init__(self, id: str) -> None:
        self.id = id
        self.is_open = False
        self.holders = 0
        self.audience = Audience()
        self.attendance = Attendance(id, self.audience)
        self._turn = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    async def open(self, known: LiveMatch | None) -> None:
        async with self._turn:
            if not self.is_open:
                self.adopt(known or await readers.run(load, self.id))

    async def act(self, transition: Transition) -> LiveMatch:
        async with self._turn:
            while True:
                if self.match.deadline is not None and pulse.is_older_than(LONGEST_GAP, now()):
                    await pulse.beat()
                before = self.match
                try:
                    after = transition(before, now())
                except Refusal:
                    # Another process may know more of the match than this one does.
                    if relay.is_on:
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
                    if relay.is_on:
                        relay.publish(Changed.to(after))
                    for listener in on_commit:
                        listener(after)
                    return after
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
        if match.south != before.south or match.north != before.north:
            audience.reseat(match)
            self.attendance.changed_here()
        frame = Frame(state_of(match, now()))
        audience.tell_players(frame)
        if audience.spectators or audience.glancing:
            audience.tell_crowd(frame, [*audience.spectators, *audience.glancing], supersedes=True)

    def admit(self, visitor: Visitor) -> None:
        self.audience.add(visitor, self.match)
        visitor.outlet.push(Frame(state_of(self.match, now())))
        if not visitor.glancing:
            self.attendance.changed_here()

    def dismiss(self, visitor: Visitor) -> None:
        self.audience.remove(visitor)
        if not visitor.glancing:
            self.attendance.changed_here()

    async def say(self, visitor: Visitor, typed: str, ref: str | None) -> chat.Line:
        author = visitor.person.id if visitor.person else None
        draft = chat.draft(self.match, author, visitor.is_member, typed, ref)
        if draft.seat is None and self.audience.is_behind:
            raise Refusal("chat_busy", _("The chat is too busy. Try again in a moment."), 429)
        await readers.run(chat.spend_limits, draft, visitor.address)
        line, is_new = await writer.run(chat.record, draft)
        if is_new:
            self.show_line(line)
            relay.publish(Said(self.id, line))
        return line

    def show_line(self, line: chat.Line) -> None:
        frame = Frame(line, is_skippable=False)
        if line.room == "players" or chat.players_hear_spectators(self.match):
            self.audience.tell_players(frame)
        if line.room == "spectators":
            self.audience.tell_crowd(frame, list(self.audience.spectators), supersedes=False)

    def hide_line(self, id: int) -> None:
        frame = Frame(chat.LineHidden(id), is_skippable=False)
        self.audience.tell_players(frame)
        self.audience.tell_crowd(frame, list(self.audience.spectators), supersedes=False)
