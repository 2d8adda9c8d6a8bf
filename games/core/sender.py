"""How a room writes to a socket: without waiting, and in bounded memory."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

import msgspec

EXTENSION = "oware.sender"
"""The ASGI extension under which a server may offer a sender of its own."""

MOST_OWED = 200
TOO_FAR_BEHIND = 4429
"""The close code for a client that is owed more frames than that. It can fetch what it missed."""

_encode = msgspec.json.Encoder().encode


class Frame:
    """A message, encoded once for all who get it."""

    __slots__ = ("key", "payload", "wire")

    def __init__(self, message: msgspec.Struct | msgspec.Raw, is_skippable: bool = True) -> None:
        # Among frames that wait to be sent, a newer one replaces an older one with the same key.
        self.key: object = type(message) if is_skippable else object()
        self.payload = _encode(message)
        self.wire: bytes | None = None  # for a sender to keep the framed bytes in


class Sender(Protocol):
    round_trip: int
    """In milliseconds."""

    def push(self, frame: Frame) -> None:
        """Send a frame. A slow client misses only skippable ones, or else is hung up on."""

    def measure_round_trip(self) -> None:
        """Start measuring, so that `round_trip` is up to date for the next move."""

    def hang_up(self, code: int) -> None:
        """Close, after what has been pushed."""


class PlainSender:
    """For any ASGI server, such as `runserver`. ASGI has no way to measure lag."""

    round_trip = 0

    def __init__(self, send: Callable[[Any], Awaitable[None]]) -> None:
        self._send = send
        self._owed: dict[object, Frame] = {}
        self._close_code: int | None = None
        self._sending: asyncio.Task[None] | None = None

    def push(self, frame: Frame) -> None:
        if self._close_code is not None:
            return
        self._owed[frame.key] = frame
        if len(self._owed) > MOST_OWED:
            self.hang_up(TOO_FAR_BEHIND)
        self._start_sending()

    def measure_round_trip(self) -> None:
        pass

    def hang_up(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            self._start_sending()

    def _start_sending(self) -> None:
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._owed:
            frame = self._owed.pop(next(iter(self._owed)))
            await self._send({"type": "websocket.send", "text": frame.payload.decode()})
        if self._close_code is not None:
            await self._send({"type": "websocket.close", "code": self._close_code})
