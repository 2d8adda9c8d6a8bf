"""A match's WebSocket. It knows who said what, and leaves the rest to the room."""

import time
from functools import partial

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.core import metrics
from games.core.database import readers
from games.core.refusal import Refusal
from games.core.sender import Frame
from games.live import actions, dispatch
from games.live.audience import Visitor
from games.live.chat import Line
from games.live.match import Person
from games.live.messages import Action, Chat, Move, Ping, parse, ref_in
from games.live.room import Room, Transition, rooms
from games.players.consumers import PlayerConsumer

MOST_FRAMES, WINDOW_SECONDS = 100, 20


class Ack(Struct, tag="ack", omit_defaults=True):
    ref: str
    line: Line | None = None


class Pong(Struct, tag="pong"):
    pass


PONG = Frame(Pong())


class MatchConsumer(PlayerConsumer):
    visitor: Visitor
    room: Room
    frames, window_ends = 0, 0.0
    is_screen = False

    async def connect(self) -> None:
        user = self.scope["user"]
        self.room = await rooms.hold(self.scope["url_route"]["kwargs"]["id"])
        self.visitor = Visitor(
            self.sender,
            Person.of(user) if user.is_authenticated else None,
            glancing=self.is_screen or self.scope.get("query_string") == b"glance",
            address=self.scope.get("client", [""])[0],
            is_member=user.is_authenticated and user.is_member,
            is_screen=self.is_screen,
        )
        metrics.sockets.inc()
        self.room.admit(self.visitor)
        self.measure_lag()

    async def disconnect(self, code: int) -> None:
        if hasattr(self, "room"):
            self.room.dismiss(self.visitor)
            rooms.release(self.room)
            metrics.sockets.dec()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            if settings.RATE_LIMITS:
                self.count_frame()
            message = self.read(text_data)
            if isinstance(message, Move):
                # The state that shows a move is answer enough, and saves a frame.
                await self.room.act(self.transition_for(message))
            elif isinstance(message, Ping):
                self.visitor.note_look(message.hidden)
                self.sender.push(PONG)
            elif isinstance(message, Chat):
                line = await self.room.say(self.visitor, message.text, message.ref)
                self.acknowledge(message.ref, line)
            else:
                if actions.asks_for_rematch(message):
                    match, player = self.room.match, self.visitor.player
                    await readers.run(actions.require_rematch_welcome, match, player)
                await self.room.act(self.transition_for(message))
                self.acknowledge(message.ref)
        except Refusal as refusal:
            self.refuse(refusal, ref_in(text_data))
        self.measure_lag()

    def read(self, text: str | None) -> Action | Chat | Ping:
        return parse(text)

    def transition_for(self, action: Action) -> Transition:
        lag, away = self.sender.round_trip, self.room.attendance.away
        return partial(dispatch.apply, action, self.visitor.player, lag, away)

    def measure_lag(self) -> None:
        if self.room.match.clock and self.visitor.seat:
            self.sender.measure_round_trip()

    def count_frame(self) -> None:
        if (moment := time.monotonic()) >= self.window_ends:
            self.frames, self.window_ends = 0, moment + WINDOW_SECONDS
        self.frames += 1
        if self.frames > MOST_FRAMES:
            message = _("Slow down: the limit is %(most)d messages in %(seconds)d seconds.")
            raise Refusal("rate_limited", message, 429, most=MOST_FRAMES, seconds=WINDOW_SECONDS)

    def acknowledge(self, ref: str | None, line: Line | None = None) -> None:
        if ref is not None:
            self.sender.push(Frame(Ack(ref, line), is_skippable=False))
