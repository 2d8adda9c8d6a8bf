"""Work that a server does by itself, over and over.

What follows from a match is found by a query, so that none of it is lost with a process. Waking a
job only makes it run that query sooner.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from games.refusal import Refusal

logger = logging.getLogger(__name__)


class Job:
    def __init__(self, work: Callable[[], Awaitable[object]], every_seconds: float) -> None:
        self._work, self._seconds = work, every_seconds
        self._woken = asyncio.Event()

    def wake(self) -> None:
        """From the event loop only."""
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                await self._work()
            except Refusal:
                pass  # The database is away, and that has been logged.
            except Exception:
                logger.exception("Background work failed, and will be tried again")
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    await self._woken.wait()


jobs: list[Job] = []
"""An app adds its own when it is ready, and the server starts them all."""
