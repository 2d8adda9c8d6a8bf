"""The work that a server does by itself, over and over."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import cache, partial

from games.live.deadlines import sweep
from games.live.presence import ANNOUNCE_EVERY
from games.live.relay import relay
from games.live.rooms import rooms
from games.matches.terms import SECOND
from games.refusal import Refusal

logger = logging.getLogger(__name__)


@cache
def start() -> list[asyncio.Task[None]]:
    rooms.loop = loop = asyncio.get_event_loop()
    jobs = [_every(0.2, sweep), _every(1, rooms.catch_up)]
    if relay.is_on:
        jobs.append(_every(1, partial(relay.listen, rooms.hear)))
        jobs.append(_every(ANNOUNCE_EVERY / SECOND, _announce))
    return [loop.create_task(job) for job in jobs]


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Refusal:
            pass  # The database is away, and that has been logged.
        except Exception:
            logger.exception("Background work failed, and will be tried again")
        await asyncio.sleep(seconds)


async def _announce() -> None:
    for count, room in enumerate(rooms, start=1):
        room.attendance.announce()
        if count % 200 == 0:
            await asyncio.sleep(0)
