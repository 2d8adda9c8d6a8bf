"""The message bus, which carries news between the processes of one site through Redis.

News is only a hint, since a process can die between its commit and its news. Rooms also compare
their versions with the database, and pages fetch afresh when news may have been lost.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings
from django.dispatch import Signal
from redis import RedisError

from games.live.chat import Line
from games.live.match import LiveMatch
from games.matches.models import now
from games.matches.terms import SECOND, Millis

logger = logging.getLogger(__name__)

GROUP = "oware"
TIMEOUT_SECONDS = 2
FORGET_AFTER = 12 * SECOND
"""A process that has been silent for this long is taken to have died."""

hints_heard = Signal()
"""Sent on the event loop with `hints`, from this process or another."""


class _News(msgspec.Struct, frozen=True, gc=False, array_like=True, tag=True):
    match_id: str


class Changed(_News, frozen=True):
    encoded: msgspec.Raw
    """Most processes have no room for the match, and need not decode it."""

    @classmethod
    def to(cls, match: LiveMatch) -> "Changed":
        return cls(match.id, msgspec.Raw(_encode(match)))

    @property
    def match(self) -> LiveMatch:
        return _decode_match(self.encoded)


class Said(_News, frozen=True):
    line: Line


class Hidden(_News, frozen=True):
    line_id: int


class Commented(_News, frozen=True):
    """A relayed game's commentary has changed."""

    revision: int
    frame: bytes
    """As the sockets get it, so that no process encodes it again."""


class Headcount(_News, frozen=True):
    south: bool
    north: bool
    spectators: int


class Revoked(msgspec.Struct, frozen=True, gc=False, array_like=True, tag=True):
    player: int


class Hint(msgspec.Struct, frozen=True, gc=False, array_like=True):
    """Something that pages show has changed. `games.updates.topics.publish` sends it."""

    topic: str
    player: int | None = None
    details: dict[str, str] | None = None


class Hints(msgspec.Struct, frozen=True, gc=False, array_like=True, tag=True):
    hints: tuple[Hint, ...]


News = Changed | Said | Hidden | Commented | Headcount | Revoked | Hints

_encode = msgspec.msgpack.Encoder().encode
_decode_match = msgspec.msgpack.Decoder(LiveMatch).decode
_decode_news = msgspec.msgpack.Decoder(list[News]).decode


class Bus:
    """All matches share one group, and news that comes during one publish shares the next."""

    def __init__(self) -> None:
        self.is_on = bool(settings.REDIS_URL)
        self._process = secrets.token_hex(8)
        self.failed_at: Millis = 0
        self._outbox: list[News] = []
        self._publishing: asyncio.Task[None] | None = None
        self._batches = 0
        self._last_heard: dict[str, tuple[int, Millis]] = {}
        self._has_lost_news = False

    def may_have_lost_news(self) -> bool:
        """Since the last call. Each call sends a batch, so that others can find their own gaps."""
        self.publish(Hints(()))
        heard = self._last_heard
        self._last_heard = {
            one: heard[one] for one in heard if now() - heard[one][1] < FORGET_AFTER
        }
        has_lost, self._has_lost_news = self._has_lost_news, False
        return has_lost or len(self._last_heard) < len(heard)

    def publish(self, news: News) -> None:
        if self.is_on:
            self._outbox.append(news)
            if self._publishing is None:
                self._publishing = asyncio.create_task(self._publish_batches())

    async def _publish_batches(self) -> None:
        layer: Any = get_channel_layer()
        while self._outbox:
            batch, self._outbox = self._outbox, []
            self._batches += 1
            message = {"from": self._process, "number": self._batches, "news": _encode(batch)}
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await layer.group_send(GROUP, message)
            except (RedisError, OSError) as problem:
                self.failed_at, self._has_lost_news = now(), True
                logger.warning("Redis did not take %d pieces of news: %r", len(batch), problem)
                await asyncio.sleep(0.2)
        self._publishing = None

    async def listen(self, hear: Callable[[str, News], None]) -> None:
        """Once subscribed, the layer finds its own way back to a Redis that has restarted."""
        layer: Any = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        try:
            while True:
                message = await layer.receive(channel)
                if (process := message["from"]) != self._process:
                    last, _heard_at = self._last_heard.get(process, (0, 0))
                    self._has_lost_news |= message["number"] != last + 1
                    self._last_heard[process] = message["number"], now()
                    for news in _decode_news(message["news"]):
                        hear(process, news)
        except Exception:
            await layer.group_discard(GROUP, channel)
            raise


bus = Bus()
