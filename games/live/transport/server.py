"""Daphne's server, made ready for many thousands of sockets."""

import socket
from collections.abc import Callable
from functools import partial
from typing import Any

import daphne.server
from twisted.internet import reactor

from games.live.outlet import EXTENSION
from games.live.transport.websocket import MatchSocket

LONGEST_MESSAGE = 64 * 1024
"""Past this, the socket is closed. The consumer refuses far smaller frames politely."""
SERVICE_RESTART = 1012


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, application: Any, listener: socket.socket, ready: Callable[[], None]):
        super().__init__(
            application,
            endpoints=["none"],
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=LONGEST_MESSAGE,
            websocket_max_frame_size=LONGEST_MESSAGE,
            ready_callable=partial(self._listen, listener, ready),
        )
        self.endpoints: list[str] = []

    def _listen(self, listener: socket.socket, ready: Callable[[], None]) -> None:
        self.ws_factory.protocol = MatchSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)
        listener.setblocking(False)
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        listener.close()
        ready()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, MatchSocket):
            scope["extensions"] = {EXTENSION: protocol}
        return super().create_application(protocol, scope)
