"""Daphne's HTTP requests, with a bound on the length of their address and of their body."""

import asyncio
import re
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from twisted.web.http import HTTPChannel

from games.core.api import explained
from games.core.refusal import Refusal, too_large
from oware_site.server.daphne_port import FULL_FOR_PAGES, FULL_FOR_SOCKETS, BoundedPort

LARGEST_BODY = 64 * 1024
LARGEST_IMPORT = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + LARGEST_BODY
"""A form wraps its file in a little more."""
IMPORT_PATHS = ("/import", "/api/imports")
LINGER_SECONDS = 10

_REQUEST_LINE = re.compile(rb"([A-Z]+) (/[^ ?]{0,200})\??([^ ]{0,2000})")


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Daphne would take in a whole upload, of any size, before Django could refuse it."""

    _received, _is_refused = 0, False

    def __init__(self, *arguments: Any) -> None:
        # Twisted would also parse each form on the event loop, for Django to parse again.
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # Keeps the body in memory, and not in a temporary file.
        self._bound(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._bound(self._received)
        if not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> Any:
        if self._is_refused:
            return None
        self.server.port.note_use(self.transport)
        if reply := self._static_reply():
            # Not at once: requests that were sent in one packet would all be served in one turn.
            return asyncio.get_running_loop().call_soon(self._send, reply)
        if refusal := self._for_lack_of_room():
            return self._refuse(refusal)
        return super().process()

    def _for_lack_of_room(self) -> Refusal | None:
        """What an open page asks for, such as a script or a hint, is never refused."""
        port: BoundedPort = self.server.port
        if self.requestHeaders.hasHeader(b"upgrade"):
            return port.refusal_past(FULL_FOR_SOCKETS)
        is_a_page = b"text/html" in (self.getHeader(b"accept") or b"")
        return port.refusal_past(FULL_FOR_PAGES) if is_a_page else None

    def _static_reply(self) -> bytes | None:
        is_ordinary = self.method == b"GET" and self.channel.persistent
        if not is_ordinary or self.transport.producerPaused:
            return None
        reply: bytes | None = self.server.static_replies.to(self.path, self.requestHeaders)
        return reply

    def _send(self, reply: bytes) -> None:
        if not self._disconnected:
            self.startedWriting = True
            self.channel.write(reply)
            self.finish()

    def _bound(self, length: int) -> None:
        largest = LARGEST_IMPORT if self.channel.path in IMPORT_PATHS else LARGEST_BODY
        if length > largest and not self._is_refused:
            self._refuse(too_large())

    def _refuse(self, refusal: Refusal) -> None:
        self._is_refused = True
        cookie, languages = self.getHeader("cookie"), self.getHeader("accept-language")
        self.channel.refuse(refusal, cookie or "", languages or "")


class BoundedChannel(HTTPChannel):
    totalHeadersSize = 4 * HTTPChannel.MAX_LENGTH
    method = path = query = ""
    """Of the request that is arriving. Twisted tells them only after the whole body."""

    def lineReceived(self, line: bytes) -> None:
        self._note_path(line)
        super().lineReceived(line)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:
        """Twisted would drop the connection without a word."""
        if self._note_path(line):
            message = _("That address is too long: the limit is 16 KB.")
            self.refuse(Refusal("too_long", message, 414))
        else:
            self.refuse(Refusal("too_long", _("A header is too long: the limit is 16 KB."), 431))

    def refuse(self, refusal: Refusal, cookie: str = "", languages: str = "") -> None:
        """Answer at once, and ignore all that follows."""
        request = HttpRequest()
        request.method, request.path = self.method, unquote(self.path)
        request.META.update(QUERY_STRING=self.query, HTTP_ACCEPT_LANGUAGE=languages)
        request.COOKIES = parse_cookie(cookie)
        with translation.override(translation.get_language_from_request(request)):
            response = explained(request, refusal)
        response["Connection"], response["Content-Length"] = "close", len(response.content)
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.writeSequence([status.encode(), response.serialize()])  # type: ignore[no-untyped-call]
        self.dataReceived = lambda data: None  # type: ignore[method-assign]
        # Closing on a client that is still sending would destroy the answer.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.loseConnection)

    def _note_path(self, line: bytes) -> bool:
        if found := _REQUEST_LINE.match(line):
            self.method, self.path, self.query = (part.decode("latin-1") for part in found.groups())
        return bool(found)


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = BoundedChannel

    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        return channel

    def log(self, request: Any) -> None:
        """Twisted would format an access log for Daphne to throw away."""
