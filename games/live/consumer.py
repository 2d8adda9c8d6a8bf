"""A match's WebSocket. It knows who said what, and leaves the rest to the room."""

import time
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.database import readers
from games.live import actions, metrics, rematches
from games.live.audience import Visitor
from games.live.chat import Line
from games.live.doorkeeper import doorkeeper
from games.live.match import Person
from games.live.messages import Chat, Move, Ping, parse, ref_in
from games.live.outlet import EXTENSION, Frame, Outlet, PlainOutlet
from games.live.room import Room
from games.live.rooms import rooms
from games.players.credentials import Credential, bad_token, behind_socket
from games.refusal import Explanation, Refusal

MOST_FRAMES, WINDOW_SECONDS = 100, 20


class Error(Explanation, tag="error", omit_defaults=True):
    ref: str | None = None


class Ack(Struct, tag="ack", omit_defaults=True):
    ref: str
    line: Line | None = None


class Pong(Struct, tag="pong"):
    pass


PONG = Frame(Pong())


class MatchConsumer(AsyncWebsocketConsumer):
    outlet: Outlet
    visitor: Visitor
    room: Room | None = None
    is_shown_out = False
    frames, window_ends = 0, 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop costs a task and a trip to another thread for every frame, to poll
        a channel layer and to tidy database connections. This consumer has neither."""
        self.scope, self.base_send = scope, send
        try:
            await self.websocket_connect(await receive())
            while (event := await receive())["type"] == "websocket.receive":
                await self.receive(event.get("text"))
        finally:
            doorkeeper.forget(self.show_out)
            if self.room is not None:
                self.room.dismiss(self.visitor)
                rooms.release(self.room)
                metrics.sockets.dec()

    async def connect(self) -> None:
        await self.accept()
        scope: Any = self.scope
        self.outlet = scope.get("extensions", {}).get(EXTENSION) or PlainOutlet(self.base_send)
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        self.language = _language(headers)
        try:
            has_credentials = "authorization" in headers or "cookie" in headers
            person, is_member = None, False
            if has_credentials and (known := await readers.run(behind_socket, headers)):
                player, credential = known
                person, is_member = Person.of(player), player.is_member
                doorkeeper.watch(self.show_out, credential)
            is_glancing, address = scope["query_string"] == b"glance", scope["client"][0]
            self.visitor = Visitor(self.outlet, person, is_glancing, address, is_member)
            self.room = await rooms.hold(scope["path"].removeprefix("/ws/games/").rstrip("/"))
        except Refusal as refusal:
            self.refuse(refusal)
            self.outlet.hang_up(4000 + refusal.status)
            return
        metrics.sockets.inc()
        self.room.admit(self.visitor)
        if self.visitor.seat and self.room.match.clock:
            self.outlet.measure_round_trip()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None or self.is_shown_out:
            return
        try:
            if settings.RATE_LIMITS:
                self.count_frame()
            message = parse(text_data)
            if isinstance(message, Ping):
                self.outlet.push(PONG)
            elif isinstance(message, Chat):
                line = await self.room.say(self.visitor, message.text, message.ref)
                self.acknowledge(message.ref, line)
            else:
                player = self.visitor.person.id if self.visitor.person else None
                if rematches.is_asked_by(message):
                    await readers.run(rematches.require_welcome, self.room.match, player)
                lag, away = self.outlet.round_trip, self.room.attendance.away
                await self.room.act(partial(actions.apply, message, player, lag, away))
                # The state that shows a move is answer enough, and saves a frame.
                if not isinstance(message, Move):
                    self.acknowledge(message.ref)
        except Refusal as refusal:
            self.refuse(refusal, ref_in(text_data))
        if self.room.match.clock and self.visitor.seat:
            self.outlet.measure_round_trip()

    def show_out(self, credential: Credential) -> None:
        """A browser needs no explanation: it comes back with whatever cookie it has now."""
        self.is_shown_out = True
        if credential.is_token:
            self.refuse(bad_token())
        self.outlet.hang_up(4401)

    def count_frame(self) -> None:
        if (moment := time.monotonic()) >= self.window_ends:
            self.frames, self.window_ends = 0, moment + WINDOW_SECONDS
        self.frames += 1
        if self.frames > MOST_FRAMES:
            message = _("Slow down: the limit is %(most)d messages in %(seconds)d seconds.")
            raise Refusal("rate_limited", message, 429, most=MOST_FRAMES, seconds=WINDOW_SECONDS)

    def acknowledge(self, ref: str | None, line: Line | None = None) -> None:
        if ref is not None:
            self.outlet.push(Frame(Ack(ref, line), is_skippable=False))

    def refuse(self, refusal: Refusal, ref: str | None = None) -> None:
        metrics.refusals.labels(refusal.code).inc()
        with translation.override(self.language):
            explanation = refusal.explanation()
        error = Error(explanation.code, explanation.message, ref)
        self.outlet.push(Frame(error, is_skippable=False))


def _language(headers: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)
