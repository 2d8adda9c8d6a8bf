"""Detects outages, such as a crash or a laptop's sleep, so that they count against nobody.

Compare a stored deadline with `judging_time`, and extend it when `outage_ended` is sent. Measure a
wait that is kept in memory with `pulse.uptime_since`.
"""

import asyncio
import logging
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Greatest

from games.core.database import writer
from games.core.locks import lock_in_order
from games.core.statements import composed_once
from games.live.match import MOST_REFUND
from games.live.models import Heartbeat
from games.live.signals import outage_ended
from games.matches.models import Match, now
from games.matches.terms import SECOND, Millis

logger = logging.getLogger(__name__)

LONGEST_GAP = 3 * SECOND
TIME_TO_RECONNECT = 20 * SECOND


def beat(after_restart: bool = False) -> Millis:
    """Record that the site is up, give back any downtime, and return the time recorded.

    A server that runs alone passes `after_restart`, since any gap before its start was downtime.
    """
    with transaction.atomic():
        row, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now()})
        moment = now()
        if moment - row.at > LONGEST_GAP or after_restart:
            _give_back(row.at, moment)
            outage_ended.send(Heartbeat, since=row.at, until=moment)
        Heartbeat.objects.filter(pk=1).update(at=moment)
    return moment


def judging_time() -> Millis:
    """The current time, or the start of an outage that has not been given back yet.

    Call it before reading the deadlines to be compared with it.
    """
    beats, moment = _last_beat().rows(), now()
    return next((at for (at,) in beats if moment - at > LONGEST_GAP), moment)


@composed_once
def _last_beat() -> QuerySet[Heartbeat, Any]:
    return Heartbeat.objects.values_list("at")


def _give_back(since: Millis, until: Millis) -> None:
    """Extend the deadline of every clock, first move and invite.

    This is the one write that is not a transition. It raises the versions, so rooms reload.
    """
    running = Match.objects.filter(deadline__gt=since - MOST_REFUND)
    lock_in_order(running)
    lost = until - Greatest("moved_at", Value(since))
    if count := running.update(
        deadline=F("deadline") + lost + TIME_TO_RECONNECT, version=F("version") + 1
    ):
        logger.info("Gave %.1f s of downtime back to %d matches", (until - since) / SECOND, count)


class Pulse:
    """This process's knowledge of the heartbeat. No clock is judged while it is stale."""

    def __init__(self) -> None:
        self._last: Millis = 0
        self.resumed_at: Millis = 0
        self._beating: asyncio.Task[Millis] | None = None

    def is_older_than(self, age: Millis, moment: Millis) -> bool:
        return not -age < moment - self._last <= age

    def uptime_since(self, start: Millis, moment: Millis) -> Millis:
        """How long this process has served without a break, counting from `start` at most."""
        if self.is_older_than(LONGEST_GAP, moment):
            return 0
        return moment - max(start, self.resumed_at)

    async def beat(self) -> None:
        """Write the heartbeat. Concurrent callers share one write."""
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(writer.run(beat))
        moment = await asyncio.shield(self._beating)
        was_stale = self.is_older_than(LONGEST_GAP, moment)
        self._last = moment
        if was_stale:
            self.resumed_at = moment


pulse = Pulse()
