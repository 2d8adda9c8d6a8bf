"""The background work of live play."""

import asyncio

from games.core.database import readers
from games.live.bus import bus
from games.live.heartbeat import pulse
from games.live.match import MOST_REFUND
from games.live.room import rooms
from games.live.transitions import expire
from games.matches.models import Match, now
from games.matches.terms import SECOND

AT_A_TIME = 200


async def end_overdue() -> None:
    """End the matches and invites that are due, whether or not anyone is connected."""
    if pulse.is_older_than(SECOND, now()):
        await pulse.beat()
    rooms.tell_of_any_outage()
    await asyncio.gather(*(rooms.act(id, expire) for id in await readers.run(_due)))


def _due() -> list[str]:
    due = Match.objects.filter(deadline__lte=now() - MOST_REFUND).order_by("deadline")
    return list(due.values_list("id", flat=True)[:AT_A_TIME])


async def listen_to_other_processes() -> None:
    if bus.is_on:
        await bus.listen(rooms.hear)


async def announce_presence() -> None:
    for count, room in enumerate(rooms if bus.is_on else (), start=1):
        room.attendance.announce()
        if count % AT_A_TIME == 0:
            await asyncio.sleep(0)
