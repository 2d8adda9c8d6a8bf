"""Daphne's WebSocket protocol, as a sender that rooms write to directly."""

import asyncio
import os
import socket
import time

from autobahn.websocket.protocol import PreparedMessage
from daphne.ws_protocol import WebSocketProtocol

from games.core.sender import MOST_OWED, TOO_FAR_BEHIND, Frame

READ_SIZE = 2048
"""The most that is parsed in one turn of the loop, and buffered before a client counts as slow."""
LONGEST_QUEUE = 16
MEASURE_EVERY_SECONDS = 10


class MatchSocket(WebSocketProtocol):  # type: ignore[misc]
    round_trip = 0
    _owed: dict[object, Frame] | None = None
    _probe, _probed_at = b"", 0.0

    def onOpen(self) -> None:
        self.transport.bufferSize = READ_SIZE
        # The kernel would keep megabytes of old states for a client that does not read.
        self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16 * 1024)
        # The HTTP channel that upgraded this connection is still registered as its producer.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    # Writing

    def push(self, frame: Frame) -> None:
        if self.state != self.STATE_OPEN:
            return
        if self._owed is not None:
            self._owed[frame.key] = frame
            if len(self._owed) > MOST_OWED:
                self.hang_up(TOO_FAR_BEHIND)
            return
        wire = frame.wire
        if wire is None:
            wire = frame.wire = PreparedMessage(frame.payload, False, False, True).payloadHybi
        # Twisted's `write` only buffers until the next turn, which would undo "players first".
        transport = self.transport
        if not (transport.dataBuffer or transport._tempDataLen):
            try:  # noqa: SIM105 (`suppress` would cost a tenth as much as the send)
                wire = wire[transport.socket.send(wire) :]
            except OSError:
                pass  # Full or broken, and Twisted deals with both.
        if wire:
            transport.write(wire)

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
