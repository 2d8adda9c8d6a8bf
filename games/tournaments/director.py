"""The job that keeps every tournament going: it counts results, and starts rounds that are due."""

import asyncio

from django.db.models import QuerySet

from games.database import Threads
from games.live.jobs import Job
from games.live.match import LiveMatch
from games.matches.models import now
from games.matches.terms import Origin
from games.tournaments import results, rounds
from games.tournaments.models import Tournament

# Not the threads of live matches, which would then wait for a pairing.
_directors = Threads("director", 2, patience_seconds=60)


def notice(match: LiveMatch) -> None:
    if match.result is not None and match.origin is Origin.TOURNAMENT:
        JOB.wake()


async def _direct() -> None:
    advancing = [_directors.run(_advance, id) for id in await _directors.run(_in_need)]
    # One tournament's fault must not hold up the others.
    for outcome in await asyncio.gather(*advancing, return_exceptions=True):
        if outcome is not None:
            raise outcome


def _due() -> QuerySet[Tournament]:
    return Tournament.objects.filter(next_round_at__lte=now())


def _in_need() -> set[str]:
    unsettled = results.unsettled().values_list("tournament", flat=True)
    return {*unsettled, *_due().values_list("id", flat=True)}


def _advance(id: str) -> None:
    results.settle(id)
    if tournament := _due().filter(id=id).first():
        rounds.start_round(tournament)


JOB = Job(_direct, every_seconds=1)
