"""How a room writes to a socket: without waiting, and in bounded memory."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol

import msgspec

from games.matches.terms import Millis

EXTENSION = "oware.outlet"
"""The ASGI extension under which a server may offer an outlet of its own."""

_encode = msgspec.json.Encoder().encode


class Frame:
    """A message, encoded once for all who get it."""

    __slots__ = ("kind", "payload", "wire")

    def __init__(self, message: msgspec.Struct) -> None:
        self.kind = type(message)
        self.payload = _encode(message)
        self.wire: bytes | None = None  # for an outlet to keep the framed bytes in


class Outlet(Protocol):
    round_trip: Millis

    def push(self, frame: Frame) -> None:
        """Send a frame. A client that does not read is owed only the newest of each kind."""

    def measure_round_trip(self) -> None:
        """Start measuring, so that `round_trip` is up to date for the next move."""

    def hang_up(self, code: int) -> None:
        """Close, after what has been pushed."""


class PlainOutlet:
    """For any ASGI server, such as `runserver`. ASGI has no way to measure lag."""

    round_trip = 0

    def __init__(self, send: Callable[[Any], Awaitable[None]]) -> None:
        self._send = send
        self._queue: deque[Mapping[str, Any]] = deque(maxlen=100)
        self._sending: asyncio.Task[None] | None = None

    def push(self, frame: Frame) -> None:
        self._enqueue({"type": "websocket.send", "text": frame.payload.decode()})

    def measure_round_trip(self) -> None:
        pass

    def hang_up(self, code: int) -> None:
        self._enqueue({"type": "websocket.close", "code": code})

    def _enqueue(self, event: Mapping[str, Any]) -> None:
        self._queue.append(event)
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._queue:
            await self._send(self._queue.popleft())
