"""Daphne's server, made ready for many thousands of sockets."""

import asyncio
import logging
import signal
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import daphne.server
from twisted.internet import defer, reactor
from twisted.logger import globalLogPublisher

from games.core.sender import EXTENSION
from oware_site.server.daphne_http import BoundedFactory
from oware_site.server.daphne_port import BoundedPort
from oware_site.server.daphne_static import StaticReplies
from oware_site.server.daphne_websocket import MatchSocket

logger = logging.getLogger(__name__)

LONGEST_MESSAGE = 64 * 1024
"""Past this, the socket is closed. The consumer refuses far smaller frames politely."""
CHECKS_A_TURN = 50
SERVICE_RESTART = 1012
GOODBYE_SECONDS = 1.5


def _log_faults(event: dict[str, Any]) -> None:
    if failure := event.get("log_failure"):
        logger.error("Twisted failed: %s", failure.getTraceback())


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(
        self,
        application: Any,
        static_files: dict[str, Any],
        listener: socket.socket,
        ready: Callable[[], None],
    ):
        super().__init__(
            application,
            endpoints=["none"],
            request_buffer_size=256 * 1024,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=LONGEST_MESSAGE,
            websocket_max_frame_size=LONGEST_MESSAGE,
            ready_callable=partial(self._listen, listener, ready),
        )
        # Daphne insists on an endpoint, but the listener is open already.
        self.endpoints: list[str] = []
        self.static_replies = StaticReplies(static_files)
        self._tasks: set[asyncio.Task[None]] = set()

    def _listen(self, listener: socket.socket, ready: Callable[[], None]) -> None:
        # A client that breaks the protocol gets a close code that says how.
        self.ws_factory.setProtocolOptions(failByDrop=False, utf8validateIncoming=False)
        self.ws_factory.protocol = MatchSocket
        # Daphne throws away Twisted's whole log, faults and all.
        globalLogPublisher.addObserver(_log_faults)  # type: ignore[arg-type]
        self.port = BoundedPort.taking_over(listener, BoundedFactory(self))
        # Twisted takes these a moment later, and would swallow an exit that was raised meanwhile.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, reactor.sigTerm)
        ready()

    # Daphne walks every connection each second to find those that have ended, which stalls all
    # moves for a tenth of a second at 10,000 sockets. Here each is forgotten as it ends.

    def application_checker(self) -> None:
        pass

    def protocol_disconnected(self, protocol: Any) -> None:
        self.connections.pop(protocol, None)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> asyncio.Queue[Any]:
        queue: asyncio.Queue[Any] = asyncio.Queue()
        scope["asgi"] = {"version": "3.0"}
        if isinstance(protocol, MatchSocket):
            scope["extensions"] = {EXTENSION: protocol}
        task = asyncio.ensure_future(self._serve(protocol, scope, queue))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return queue

    async def _serve(self, protocol: Any, scope: dict[str, Any], queue: asyncio.Queue[Any]) -> None:
        try:
            with suppress(ConnectionAbortedError):
                await self.application(scope, queue.get, partial(self.handle_reply, protocol))
        except Exception as problem:
            logger.exception("Serving %s failed", scope["path"])
            if protocol in self.connections:
                protocol.handle_exception(problem)

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        """Daphne would buffer a whole download for a client that is slow, or gone."""
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            while protocol in self.connections and protocol.transport.producerPaused:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            if protocol not in self.connections:
                raise ConnectionAbortedError

    def timeout_checker(self, waiting: deque[Any] | None = None) -> None:
        """Daphne's own check of pings, a few connections at a time."""
        waiting = waiting or deque(self.connections)
        for _ in range(min(CHECKS_A_TURN, len(waiting))):
            if (protocol := waiting.popleft()) in self.connections:
                protocol.check_timeouts()
        asyncio.get_running_loop().call_later(
            0.005 if waiting else 2, self.timeout_checker, waiting
        )

    def kill_all_applications(self) -> defer.Deferred[None]:
        """Daphne would drop every socket without a word, and every request in mid-answer."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._say_goodbye()))

    async def _say_goodbye(self) -> None:
        self.port.stopListening()  # type: ignore[no-untyped-call]
        for protocol in list(self.connections):
            if isinstance(protocol, MatchSocket):
                protocol.hang_up(SERVICE_RESTART)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=GOODBYE_SECONDS)
