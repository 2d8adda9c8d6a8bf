"""Downtime costs no clock time, be it a crash, a database outage or a laptop's sleep."""

import asyncio
import logging

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest

from games.database import writer
from games.live.clock import MOST_REFUND
from games.live.models import Heartbeat
from games.matches.models import Match, now
from games.matches.terms import SECOND, Millis, Status

logger = logging.getLogger(__name__)

LONGEST_GAP = 3 * SECOND
TIME_TO_RECONNECT = 20 * SECOND


def beat(after_restart: bool = False) -> Millis:
    """Record that the site is up, and give back any gap. Returns the moment recorded.

    A server that is known to be the only one has been down, however short the gap.
    """
    with transaction.atomic():
        row, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now()})
        moment = now()
        if moment - row.at > LONGEST_GAP or after_restart:
            _give_back(row.at, moment)
        Heartbeat.objects.filter(pk=1).update(at=moment)
    return moment


def _give_back(since: Millis, until: Millis) -> None:
    """The one write that is not a transition. It raises the versions, so rooms reload."""
    running = Match.objects.filter(status=Status.PLAYING, deadline__gt=since - MOST_REFUND)
    lost = until - Greatest("moved_at", Value(since))
    if count := running.update(
        deadline=F("deadline") + lost + TIME_TO_RECONNECT, version=F("version") + 1
    ):
        logger.info("Gave %.1f s of downtime back to %d clocks", (until - since) / SECOND, count)


class Pulse:
    """This process's knowledge of the heartbeat. No clock is judged while it is stale."""

    def __init__(self) -> None:
        self._last: Millis = 0
        self._beating: asyncio.Task[Millis] | None = None

    def is_older_than(self, age: Millis, moment: Millis) -> bool:
        return not -age < moment - self._last <= age

    async def beat(self) -> None:
        """However many ask at once, they share one write."""
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(writer.run(beat))
        self._last = await asyncio.shield(self._beating)


pulse = Pulse()
