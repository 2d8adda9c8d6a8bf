"""The listening port, which keeps the server within the sockets that its system allows.

Past that number Windows ends the process, and other systems let it open no file. So idle
connections give way to new ones, and a site that is nearly full turns newcomers away in words.
"""

import asyncio
import logging
import socket
import time
from functools import cache
from itertools import islice
from typing import Any, Self

from django.utils.translation import gettext_lazy as _
from twisted.internet import reactor, tcp

from games.core.refusal import Refusal
from oware_site.server.tuning import most_connections

logger = logging.getLogger(__name__)

# WebSockets may take these shares of the connections. Pages are refused first, so that one which
# was served can connect, and a player who was cut off can come back. The rest is for requests.
FULL_FOR_PAGES, FULL_FOR_SOCKETS = 0.8, 0.9
IDLE_SECONDS = 1
"""A connection has this long to begin a request before it may be closed to make room."""
SHED_AT_ONCE = 20
PAUSE_SECONDS = 0.02


class _Connection(tcp.Server):
    server: "BoundedPort"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.server.note_use(self)

    def connectionLost(self, reason: Any) -> None:
        self.server.forget(self)
        super().connectionLost(reason)


class BoundedPort(tcp.Port):
    transport = _Connection  # type: ignore[assignment]

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._last_used: dict[Any, float] = {}
        """The connections that speak HTTP, with the longest unused first."""
        self._websockets: set[Any] = set()

    @classmethod
    def taking_over(cls, listener: socket.socket, factory: Any) -> Self:
        listener.setblocking(False)
        port: Self = cls._fromListeningDescriptor(  # type: ignore[no-untyped-call]
            reactor, listener.fileno(), listener.family, factory
        )
        port.startListening()
        listener.close()
        return port

    def doRead(self) -> None:
        """With no room, a new connection waits in the system's backlog."""
        room = most_connections() - len(self._last_used) - len(self._websockets)
        if room > 0:
            self.numberAccepts = min(self.numberAccepts, room)
            super().doRead()  # type: ignore[no-untyped-call]
        else:
            self._shed_idle()
            self.stopReading()  # type: ignore[no-untyped-call]
            asyncio.get_running_loop().call_later(PAUSE_SECONDS, self._accept_again)

    def _accept_again(self) -> None:
        if self.connected and not self.disconnecting:
            self.startReading()  # type: ignore[no-untyped-call]

    def _shed_idle(self) -> None:
        latest = time.monotonic() - IDLE_SECONDS
        idle = (
            connection
            for connection, used_at in self._last_used.items()
            if used_at < latest and not (connection.protocol.requests or connection.disconnecting)
        )
        for connection in list(islice(idle, SHED_AT_ONCE)):
            connection.protocol.loseConnection()

    def note_use(self, connection: Any) -> None:
        self._last_used.pop(connection, None)
        self._last_used[connection] = time.monotonic()

    def note_upgrade(self, connection: Any) -> None:
        del self._last_used[connection]
        self._websockets.add(connection)

    def forget(self, connection: Any) -> None:
        self._last_used.pop(connection, None)
        self._websockets.discard(connection)

    def refusal_past(self, share: float) -> Refusal | None:
        if len(self._websockets) < share * (most := most_connections()):
            return None
        _tell_the_host(most)
        message = _("The site is full just now. Try again in a minute.")
        return Refusal("site_full", message, 503)


@cache
def _tell_the_host(most: int) -> None:
    logger.warning("The site is full: this system lets a server keep only %d connections", most)
