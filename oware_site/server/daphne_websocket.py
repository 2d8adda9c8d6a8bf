"""Daphne's WebSocket protocol, as a sender that rooms write to directly."""

import asyncio
import os
import socket
import time

from autobahn.websocket.protocol import PreparedMessage
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from games.core.sender import MOST_OWED, TOO_FAR_BEHIND, Frame

READ_SIZE = 2048
"""The most that is parsed in one turn of the loop, and buffered before a client counts as slow."""
LONGEST_QUEUE = 16
MEASURE_EVERY_SECONDS = 10


class MatchSocket(WebSocketProtocol):  # type: ignore[misc]
    # In the large dictionaries of the protocol and its transport, each thing that a push reads
    # would be a cache miss for each of a crowd.
    __slots__ = ("_is_idle", "_owed", "_probe", "_probed_at", "_socket", "round_trip")

    def __init__(self) -> None:
        super().__init__()
        self.round_trip, self._is_idle = 0, False
        self._owed: dict[object, Frame] | None = None
        self._probe, self._probed_at = b"", 0.0

    def connectionMade(self) -> None:
        self.transport.server.note_upgrade(self.transport)
        super().connectionMade()

    def onOpen(self) -> None:
        self._socket: socket.socket = self.transport.socket
        self.transport.bufferSize = READ_SIZE
        # The kernel would keep megabytes of old states for a client that does not read.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16 * 1024)
        # The HTTP channel that upgraded this connection is still registered as its producer.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def connectionLost(self, reason: Failure) -> None:
        super().connectionLost(reason)
        # Its result is this socket, a cycle that only a full garbage collection would free.
        self.is_closed = Deferred[None]()  # type: ignore[misc]

    # Writing

    def push(self, frame: Frame) -> None:
        wire = frame.wire
        if wire is None:
            wire = frame.wire = PreparedMessage(frame.payload, False, False, True).payloadHybi
        if self._is_idle or self._has_become_idle():
            # Twisted's `write` only buffers until the next turn, which would undo "players first".
            try:
                sent = self._socket.send(wire)
            except OSError:
                sent = 0  # Full or broken, and Twisted deals with both.
            if sent < len(wire):
                self._is_idle = False
                self.transport.write(wire[sent:])
        elif self.state != self.STATE_OPEN:
            pass
        elif self._owed is None:
            self.transport.write(wire)
        else:
            self._owed[frame.key] = frame
            if len(self._owed) > MOST_OWED:
                self.hang_up(TOO_FAR_BEHIND)

    def _has_become_idle(self) -> bool:
        """Whether it is open, with nothing waiting to be written."""
        if self.state == self.STATE_OPEN and self._owed is None:
            self._is_idle = not (self.transport.dataBuffer or self.transport._tempDataLen)
        return self._is_idle

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Autobahn's own frames, such as a ping or a close, go through Twisted's buffer."""
        self._is_idle = False
        super().sendData(data, sync, chopsize)

    def pauseProducing(self) -> None:
        """Daphne would buffer without end for a client that does not read."""
        if self._owed is None:
            self._owed = {}

    def resumeProducing(self) -> None:
        owed, self._owed = self._owed or {}, None
        for frame in owed.values():
            self.push(frame)

    def stopProducing(self) -> None:
        pass

    def hang_up(self, code: int) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code)  # `sendClose` would refuse the code for a restart.

    # Reading

    def dataReceived(self, data: bytes) -> None:
        """Daphne would read and queue as fast as a client can send. A flood waits its turn."""
        started = time.perf_counter()
        self._dataReceived(data)  # `super()` would first format a log line that nobody reads.
        if self.state == self.STATE_OPEN and (len(data) == READ_SIZE or self._is_behind()):
            self.transport.pauseProducing()
            self._read_again_in(20 * (time.perf_counter() - started))

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        """Daphne decodes the text, which checks it, so autobahn is told not to do so too."""
        try:
            super().onMessage(payload, is_binary)
        except UnicodeDecodeError:
            self.hang_up(self.CLOSE_STATUS_CODE_INVALID_PAYLOAD)

    def _is_behind(self) -> bool:
        return self._owed is not None or self.application_queue.qsize() > LONGEST_QUEUE

    def _read_again_in(self, seconds: float) -> None:
        asyncio.get_running_loop().call_later(seconds, self._read_again)

    def _read_again(self) -> None:
        if self.state == self.STATE_OPEN and self._is_behind():
            self._read_again_in(0.1)
        else:
            self.transport.resumeProducing()

    # Lag

    def measure_round_trip(self) -> None:
        """By a ping of the protocol itself, which every client answers unasked."""
        moment = time.monotonic()
        if moment - self._probed_at > MEASURE_EVERY_SECONDS and self._owed is None:
            self._probe, self._probed_at = os.urandom(4), moment
            self.sendPing(self._probe)

    def onPong(self, payload: bytes) -> None:
        if self._probe and payload == self._probe:
            self._probe = b""
            self.round_trip = int(1000 * (time.monotonic() - self._probed_at))
