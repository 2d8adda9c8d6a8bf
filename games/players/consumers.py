"""Who is behind a WebSocket: the auth middleware, and the base of the site's consumers."""

import asyncio
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.middleware import BaseMiddleware
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from games.core import metrics
from games.core.database import readers
from games.core.refusal import Explanation, Refusal
from games.core.sender import EXTENSION, Frame, PlainSender, Sender
from games.players.credentials import bad_token, behind_socket
from games.players.revocation import sockets

DROPPED, REVOKED = 1006, 4401


class Error(Explanation, tag="error", omit_defaults=True):
    ref: str | None = None


class PlayerAuthMiddleware(BaseMiddleware):
    """Channels' own knows no tokens, and would trust a cookie that another site's page sent.

    It sets `user` and `language` in the scope, with the `credential` that identified the user, or
    the `refusal` of one that is not valid.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        scope = scope | {"user": AnonymousUser(), "language": _language(headers)}
        try:
            has_credentials = "authorization" in headers or "cookie" in headers
            if has_credentials and (known := await readers.run(behind_socket, headers)):
                scope["user"], scope["credential"] = known
        except Refusal as refusal:
            scope["refusal"] = refusal
        return await super().__call__(scope, receive, send)


def _language(headers: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)


class PlayerConsumer(AsyncWebsocketConsumer):
    """Calls `connect`, `receive` and `disconnect` as usual, on a socket that it has accepted.

    A `Refusal` in `connect` is explained, and closes the socket. So does a revoked credential.
    """

    scope: Any
    sender: Sender
    is_open = True

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop costs a task and a trip to another thread for every frame, to poll
        a channel layer and to tidy database connections. That is a fifth of the cost of a move."""
        self.scope, self.base_send = scope, send
        code = DROPPED
        await receive()
        await self.accept()
        self.sender = scope.get("extensions", {}).get(EXTENSION) or PlainSender(send)
        try:
            await self._open()
            # In a task of its own, a frame does not wake every router and middleware above it.
            code = await asyncio.create_task(self._listen(receive))
        finally:
            sockets.discard(self._revoke)
            await self.disconnect(code)

    async def _listen(self, receive: Any) -> int:
        """Returns the close code."""
        while (event := await receive())["type"] == "websocket.receive":
            if self.is_open:
                await self.receive(event.get("text"), event.get("bytes"))
        return int(event.get("code") or DROPPED)

    async def _open(self) -> None:
        try:
            if "refusal" in self.scope:
                raise self.scope["refusal"]
            if "credential" in self.scope:
                sockets.add(self._revoke, self.scope["credential"])
            await self.connect()
        except Refusal as refusal:
            self.refuse(refusal)
            self._hang_up(4000 + refusal.status)

    def refuse(self, refusal: Refusal, ref: str | None = None) -> None:
        metrics.refusals.labels(refusal.code).inc()
        with translation.override(self.scope["language"]):
            explanation = refusal.explanation()
        error = Error(explanation.code, explanation.message, ref)
        self.sender.push(Frame(error, is_skippable=False))

    def _revoke(self) -> None:
        """A browser needs no explanation: it comes back with whatever cookie it has now."""
        if self.scope["credential"].is_token:
            self.refuse(bad_token())
        self._hang_up(REVOKED)

    def _hang_up(self, code: int) -> None:
        self.is_open = False
        self.sender.hang_up(code)
