"""The sweeper: it ends matches and invites that are due, whether or not anyone is connected."""

import asyncio

from games.database import readers
from games.live.clock import MOST_REFUND
from games.live.heartbeat import pulse
from games.live.rooms import rooms
from games.live.transitions import expire
from games.matches.models import Match, now
from games.matches.terms import SECOND

AT_A_TIME = 200


async def sweep() -> None:
    if pulse.is_older_than(SECOND, now()):
        await pulse.beat()
    await asyncio.gather(*(rooms.act(id, expire) for id in await readers.run(_due)))


def _due() -> list[str]:
    due = Match.objects.filter(deadline__lte=now() - MOST_REFUND).order_by("deadline")
    return list(due.values_list("id", flat=True)[:AT_A_TIME])
