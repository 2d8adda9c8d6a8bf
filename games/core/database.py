"""The thread pools on which the event loop uses the database, each with a timeout."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple, cast

from asgiref.sync import sync_to_async
from django.db import Error, close_old_connections

from games.core.full_disk import refusal_for

logger = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def _on_a_sound_connection(work: Callable[..., object], *arguments: object) -> object:
    close_old_connections()
    return work(*arguments)


class Threads:
    """Like Channels' `database_sync_to_async`, on threads that keep their connections."""

    def __init__(self, name: str, count: int, timeout: float) -> None:
        self.executor = ThreadPoolExecutor(count, name)
        self.timeout = timeout
        self._on_a_thread = sync_to_async(
            _on_a_sound_connection, thread_sensitive=False, executor=self.executor
        )

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Raises the refusal `unavailable` when the database fails or does not answer."""
        try:
            async with asyncio.timeout(self.timeout):
                return cast(Result, await self._on_a_thread(work, *arguments))
        except (Error, TimeoutError) as problem:
            logger.warning("The database failed in %s: %r", work.__name__, problem)
            raise refusal_for(problem) from problem


writer = Threads("writer", 1, timeout=2.3)
"""For short writes. A move waits for the commit under way and then for its own: under 5 seconds."""

readers = Threads("reader", 2, timeout=4)
"""For short reads. Rooms wait for these two pools, so their work must never wait for a room."""

background = Threads("background", 4, timeout=600)
"""For the work of jobs, which may be long and may act on a room."""

downloads = Threads("download", 1, timeout=120)
"""For the pieces of streamed responses. With one thread, they cannot crowd out moves."""
