"""Daphne's HTTP requests, with a bound on what one may upload."""

import asyncio
from typing import Any

import msgspec
from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings

from games.refusal import too_large

# A form wraps its file in a little more.
LARGEST_BODY = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 64 * 1024
LINGER_SECONDS = 10


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a whole upload, of any size, before Django could refuse it."""

    _received, _is_refused = 0, False

    def __init__(self, *arguments: Any) -> None:
        # Twisted would also parse each form on the event loop, for Django to parse again.
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # Keeps the body in memory, and not in a temporary file.
        if length is not None and length > LARGEST_BODY:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > LARGEST_BODY and not self._is_refused:
            self._refuse()
        if not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> Any:
        return self.transport.loseConnection() if self._is_refused else super().process()

    def _refuse(self) -> None:
        self._is_refused = True
        body = msgspec.json.encode(too_large().explanation())
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # Closing on a client that is still sending would destroy the answer.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.loseConnection)


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        return channel

    def log(self, request: Any) -> None:
        """Twisted would format an access log for Daphne to throw away."""
