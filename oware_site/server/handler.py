"""Django's ASGI handler, with each request served by one thread of a fixed pool."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpResponseBase

from games.core.waiting import STARTED, Suspended

logger = logging.getLogger(__name__)

THREADS = 6
SECONDS_ALONE = 0.03
SLOW_MILLISECONDS = 1000

_on_a_page_thread = sync_to_async(
    thread_sensitive=False, executor=ThreadPoolExecutor(THREADS, "page")
)


class PooledHandler(ASGIHandler):
    """The stock handler gives each request a new thread, and so a new database connection, and
    returns to the event loop around every middleware. The loop has moves to serve."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._start_lock = asyncio.Lock() if connection.vendor == "sqlite" else None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await self._serve(scope | {STARTED: {}}, body)
            try:
                await self.send_response(response, send)
            finally:
                if response.streaming:
                    await _on_a_page_thread(response.close)()

    async def _serve(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        while True:
            try:
                return await self._start(scope, body)
            except Suspended as suspended:
                await suspended.wait()
                body = BytesIO(suspended.body)

    async def _start(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        """On SQLite a request seldom waits, so several at once would only compete for the GIL, and
        triple the delay of moves. Each starts when the one before has ended or proved slow."""
        responding = _on_a_page_thread(self._respond)(scope, body)
        if self._start_lock is None:
            return await responding
        async with self._start_lock:
            task = asyncio.ensure_future(responding)
            await asyncio.wait([task], timeout=SECONDS_ALONE)
        return await task

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        started = time.monotonic()
        signals.request_started.send(sender=type(self), scope=scope)
        request, error = self.create_request(scope, body)
        response = self.get_response(request) if request else error
        assert response is not None
        if request and request.resolver_match:
            # The route and not the path, since a private match's link is its secret.
            route, milliseconds = request.resolver_match.route, 1000 * (time.monotonic() - started)
            level = logging.INFO if milliseconds > SLOW_MILLISECONDS else logging.DEBUG
            line = "%s /%s %d in %d ms"
            logger.log(level, line, request.method, route, response.status_code, milliseconds)
        # Closing tidies this thread's database connection. A stream must stay open to be sent.
        if not response.streaming:
            response.close()
        return response
