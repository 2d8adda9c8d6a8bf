"""Work that a server does by itself. `oware_site/wiring.py` lists every job."""

import asyncio
import inspect
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

from games.core.database import background
from games.core.refusal import Refusal

logger = logging.getLogger(__name__)

_tasks: set[asyncio.Task[None]] = set()
"""The loop holds its tasks only weakly."""


def spawn(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    """Start a task that nobody waits for. It may outlive the request that caused it."""
    task = asyncio.get_event_loop().create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_forget)
    return task


def _forget(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (fault := task.exception()):
        _log(fault)


def _log(fault: BaseException) -> None:
    # A refusal means that the database is away, which has been logged.
    if not isinstance(fault, Refusal):
        logger.error("Background work failed", exc_info=fault)


class Job:
    """Runs a coroutine function on the loop, or a plain one on a thread, again and again."""

    def __init__(self, work: Callable[[], Any], every_seconds: float) -> None:
        self._work, self._seconds = work, every_seconds
        self._woken = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def waker(self, is_needed: Callable[..., bool] = lambda **_: True) -> Callable[..., None]:
        """A signal receiver that has the job run at once, if `is_needed` for that signal."""

        def wake(**signal: object) -> None:
            if self._loop and is_needed(**signal):
                self._loop.call_soon_threadsafe(self._woken.set)

        return wake

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        is_async = inspect.iscoroutinefunction(self._work)
        while True:
            self._woken.clear()
            try:
                await (self._work() if is_async else background.run(self._work))
            except Exception as fault:
                _log(fault)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    await self._woken.wait()
