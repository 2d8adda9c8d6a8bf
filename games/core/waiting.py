"""Lets a view wait for slow work without holding one of the few threads that serve pages.

The view is abandoned where it would have waited. The server's handler waits on the event loop, and
then serves the request again from the top. So a view must change nothing before it waits, except
in `start`, which runs once.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent import futures
from contextlib import suppress
from typing import Any, TypeVar

from django.http import HttpRequest

STARTED = "oware.started"
"""In the scope of a request whose handler can wait: the work that it has started, by key."""

Result = TypeVar("Result")


class Suspended(BaseException):
    """Like a cancellation it is no `Exception`, so that no middleware makes a response of it."""

    def __init__(self, work: futures.Future[Any], timeout: float, body: bytes) -> None:
        self._work, self._timeout = work, timeout
        self.body = body
        """Reading the request's body has closed its stream, so the next pass needs a copy."""

    async def wait(self) -> None:
        with suppress(Exception):  # The view will meet the failure or the timeout itself.
            await asyncio.wait_for(asyncio.wrap_future(self._work), self._timeout)


def result_of(
    request: HttpRequest, key: Hashable, start: Callable[[], futures.Future[Result]], timeout: float
) -> Result:
    """The result of the work that `start` begins and `key` identifies. Raises TimeoutError."""
    started = getattr(request, "scope", {}).get(STARTED)
    if started is None:  # Django's own handlers give each request a thread.
        work = start()
        futures.wait([work], timeout)
    elif (work := started.get(key)) is None:
        started[key] = start()
        raise Suspended(started[key], timeout, request.body)
    if work.cancelled() or not work.done():
        work.cancel()
        raise TimeoutError
    return work.result()
