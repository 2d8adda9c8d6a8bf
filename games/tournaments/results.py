"""Bringing the ends of matches into their tournament. Every step here can be repeated."""

from collections import defaultdict
from functools import partial

from django.db.models import Q, QuerySet

from engine.outcome import Reason
from engine.position import Side
from games.live import store, transitions
from games.live.match import LiveMatch
from games.live.rooms import rooms
from games.matches.models import now
from games.matches.terms import SECOND, Millis, Status
from games.tournaments.field import Field
from games.tournaments.models import Entry, Pairing, Tournament, changing
from games.tournaments.terms import GONE, Result, State, System

BETWEEN_ROUNDS = 3 * SECOND
"""For the last two players to see how their game ended."""

_ENDED = Q(match__status=Status.FINISHED)
_DESERTED = Q(south__state__in=GONE) | Q(north__state__in=GONE)


def unsettled() -> QuerySet[Pairing]:
    return Pairing.objects.filter(_ENDED | _DESERTED, result="")


def settle(id: str) -> None:
    """Forfeit the games of those who have left, and count the games that are over."""
    waiting = unsettled().filter(tournament=id)
    if not waiting.exists():
        return
    for match, south in list(waiting.filter(_DESERTED).values_list("match", "south__state")):
        side = Side.SOUTH if south in GONE else Side.NORTH
        rooms.act_from_thread(store.load(match), partial(_forfeit, side))
    with changing(id) as tournament:
        if not _count_ended(tournament) or tournament.in_play.exists():
            return
        if _was_the_last_round(tournament):
            tournament.end()
        elif not tournament.manual:
            tournament.next_round_at = now() + BETWEEN_ROUNDS


def _forfeit(side: Side, match: LiveMatch, now: Millis) -> LiveMatch:
    return transitions.forfeit(match, side, now) if match.status is Status.PLAYING else match


def _count_ended(tournament: Tournament) -> bool:
    ended = tournament.in_play.filter(_ENDED)
    by_result, no_shows = defaultdict(list), []
    for pairing, south, north, winner, reason in ended.values_list(
        "id", "south", "north", "match__winner", "match__reason"
    ):
        by_result[Result(winner or Result.DRAW)].append(pairing)
        if reason == Reason.FORFEIT:
            no_shows.append(north if winner == Side.SOUTH else south)
    for result, pairings in by_result.items():
        Pairing.objects.filter(id__in=pairings).update(result=result)
    Entry.objects.filter(id__in=no_shows, state=State.ACTIVE).update(state=State.ABSENT)
    return bool(by_result)


def _was_the_last_round(tournament: Tournament) -> bool:
    """Without reading a big field, for which moves would wait: its first games tell enough."""
    if tournament.system == System.SWISS:
        if tournament.round >= tournament.rounds:
            return True
        if tournament.pairings.filter(round=1).count() > tournament.rounds:
            return False
    return tournament.round >= Field(tournament).planned_rounds
