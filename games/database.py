"""How the event loop uses the database: on other threads, and never waiting for long."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, close_old_connections

from games.refusal import unavailable

logger = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Threads:
    def __init__(self, name: str, count: int, patience_seconds: float) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self.patience = patience_seconds

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Raises the refusal `unavailable` when the database fails or does not answer."""

        def on_a_sound_connection() -> Result:
            close_old_connections()
            return work(*arguments)

        try:
            async with asyncio.timeout(self.patience):
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._pool, on_a_sound_connection)
        except (Error, TimeoutError) as problem:
            logger.warning("The database failed in %s: %r", work.__name__, problem)
            raise unavailable() from problem


readers = Threads("reader", 2, patience_seconds=4)
# A move waits for the commit under way and then for its own: together, under 5 seconds.
writer = Threads("writer", 1, patience_seconds=2.3)
