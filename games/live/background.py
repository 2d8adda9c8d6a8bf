"""Starts the server's jobs: those of live play, and those that other apps have added."""

import asyncio
from functools import cache, partial

from games.live.deadlines import sweep
from games.live.heartbeat import pulse
from games.live.jobs import Job, jobs
from games.live.presence import ANNOUNCE_EVERY
from games.live.relay import relay
from games.live.rooms import rooms
from games.matches.terms import SECOND


@cache
def start() -> list[asyncio.Task[None]]:
    rooms.loop = asyncio.get_event_loop()
    pulse.on_resume.append(_tell_of_outage)
    own = [Job(sweep, 0.2), Job(rooms.catch_up, 1)]
    if relay.is_on:
        own += [Job(partial(relay.listen, rooms.hear), 1), Job(_announce, ANNOUNCE_EVERY / SECOND)]
    return [rooms.loop.create_task(job.run()) for job in own + jobs]


def _tell_of_outage() -> None:
    for room in rooms:
        room.attendance.tell_of_outage()


async def _announce() -> None:
    for count, room in enumerate(rooms, start=1):
        room.attendance.announce()
        if count % 200 == 0:
            await asyncio.sleep(0)
