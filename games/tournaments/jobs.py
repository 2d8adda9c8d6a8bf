"""The job that keeps every tournament going: it counts results, and starts rounds that are due."""

import asyncio

from django.db.models import QuerySet

from games.core.database import background
from games.live.heartbeat import TIME_TO_RECONNECT, judging_time
from games.live.match import LiveMatch
from games.live.transitions import is_referred
from games.matches.terms import Millis, Origin
from games.tournaments import results, roll_call, rounds
from games.tournaments.models import Tournament, changing
from games.tournaments.terms import Remark


def is_needed(matches: list[LiveMatch], **_signal: object) -> bool:
    return any(
        match.origin is Origin.TOURNAMENT and (match.result is not None or is_referred(match))
        for match in matches
    )


def postpone_rounds(since: Millis, until: Millis, **_signal: object) -> None:
    """After an outage, players have time to reconnect, and then what was left of their wait.

    A first round's time is an appointment, so it moves only if they could not be back by then.
    """
    # Pages reconnect soon after a quick restart, so it need not hold everyone up for long.
    back_at = until + min(until - since, TIME_TO_RECONNECT)
    waiting = Tournament.objects.filter(next_round_at__isnull=False)
    for id in list(
        waiting.exclude(round=0, next_round_at__gte=back_at).values_list("id", flat=True)
    ):
        with changing(id) as tournament:
            if tournament.next_round_at is not None:
                # A wait may have begun since the server woke, and has then lost nothing.
                left = min(max(tournament.next_round_at - since, 0), _whole_wait(tournament))
                tournament.next_round_at = back_at + left


def _whole_wait(tournament: Tournament) -> Millis:
    if tournament.remark == Remark.AWAITING_ABSENT:
        return rounds.TIME_TO_COME_BACK
    return results.BETWEEN_ROUNDS if tournament.round else 0


async def advance_all() -> None:
    if present := roll_call.call():
        await background.run(roll_call.record, present)
    advancing = [background.run(_advance, id) for id in await background.run(_in_need)]
    # One tournament's fault must not hold up the others.
    for outcome in await asyncio.gather(*advancing, return_exceptions=True):
        if outcome is not None:
            raise outcome


def _due() -> QuerySet[Tournament]:
    return Tournament.objects.filter(next_round_at__lte=judging_time())


def _in_need() -> set[str]:
    unsettled = results.unsettled().values_list("tournament", flat=True)
    return {*unsettled, *_due().values_list("id", flat=True)}


def _advance(id: str) -> None:
    results.settle(id)
    while tournament := _due().filter(id=id).first():
        if rounds.try_round(tournament):
            return
