"""Bringing the ends of matches into their tournament. Every step here can be repeated."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Length

from engine.outcome import Reason
from engine.position import Side
from games.live import store, transitions
from games.live.actions import act
from games.live.match import LiveMatch
from games.live.room import Transition
from games.matches.models import now
from games.matches.terms import SECOND, Millis, Status
from games.tournaments.field import Field
from games.tournaments.models import Entry, Pairing, Tournament, changing
from games.tournaments.terms import GONE, Remark, Result, State, System

BETWEEN_ROUNDS = 3 * SECOND
"""For the last two players to see how their game ended."""

_ENDED = Q(match__status__in=(Status.FINISHED, Status.ABORTED))
_DESERTED = Q(south__state__in=GONE) | Q(north__state__in=GONE)
_CUT_SHORT = Q(tournament__status=Status.FINISHED)
_REFERRED = Q(match__status=Status.PLAYING, match__moves="", match__deadline=None)


class _Ending(NamedTuple):
    """A pairing's row, with how its match ended."""

    id: int
    south: int
    north: int
    attended_ply: int | None
    ply: int
    status: str
    reason: str
    winner: str

    @property
    def result(self) -> Result:
        if self.status == Status.ABORTED:
            return Result.NO_SHOW
        if self.reason == Reason.UNFINISHED:
            return Result.UNFINISHED
        return Result(self.winner or Result.DRAW)

    @property
    def absentees(self) -> list[int]:
        if self.result is Result.NO_SHOW:
            return [self.south, self.north]
        walked_away = self.reason == Reason.TIMEOUT and self.attended_ply != self.ply
        if walked_away or self.reason == Reason.FORFEIT:
            return [self.north if self.winner == Side.SOUTH else self.south]
        return []


def unsettled() -> QuerySet[Pairing]:
    return Pairing.objects.filter(_ENDED | _DESERTED | _CUT_SHORT | _REFERRED, result="")


def settle(id: str) -> None:
    """End the games that cannot go on, and count the games that are over."""
    waiting = unsettled().filter(tournament=id)
    if not waiting.exists():
        return
    _act_on(waiting.filter(_CUT_SHORT), _void)
    _act_on(waiting.filter(south__state__in=GONE), partial(_forfeit, Side.SOUTH))
    _act_on(waiting.filter(north__state__in=GONE), partial(_forfeit, Side.NORTH))
    _act_on(waiting.filter(_REFERRED, attended_ply=0), partial(_rule_on_no_show, True))
    _act_on(waiting.filter(_REFERRED, attended_ply=None), partial(_rule_on_no_show, False))
    with changing(id) as tournament:
        counted = _count(waiting.filter(_ENDED))
        if counted and not tournament.is_over and not tournament.in_play.exists():
            _end_round(tournament)


def _act_on(pairings: QuerySet[Pairing], transition: Transition) -> None:
    for match in list(pairings.values_list("match", flat=True)):
        act(store.load(match), transition)


def _void(match: LiveMatch, now: Millis) -> LiveMatch:
    return transitions.void(match, now) if match.status is Status.PLAYING else match


def _forfeit(side: Side, match: LiveMatch, now: Millis) -> LiveMatch:
    return transitions.forfeit(match, side, now) if match.status is Status.PLAYING else match


def _rule_on_no_show(north_came: bool, match: LiveMatch, now: Millis) -> LiveMatch:
    return transitions.rule_on_no_show(match, north_came, now)


def _count(ended: QuerySet[Pairing]) -> bool:
    of_match = Length("match__moves"), "match__status", "match__reason", "match__winner"
    by_result, absentees = defaultdict(list), []
    for row in ended.values_list("id", "south", "north", "attended_ply", *of_match):
        ending = _Ending(*row)
        by_result[ending.result].append(ending.id)
        absentees += ending.absentees
    for result, pairings in by_result.items():
        Pairing.objects.filter(id__in=pairings).update(result=result)
    Entry.objects.filter(id__in=absentees, state=State.ACTIVE).update(state=State.ABSENT)
    return bool(by_result)


def _end_round(tournament: Tournament) -> None:
    if tournament.system == System.SWISS and tournament.round >= tournament.rounds:
        tournament.end()
    elif _everyone_has_met(tournament):
        tournament.end(Remark.TOO_FEW_LEFT if tournament.is_deserted else "")
    elif not tournament.manual:
        tournament.next_round_at = now() + BETWEEN_ROUNDS


def _everyone_has_met(tournament: Tournament) -> bool:
    # Count a big field's first games: loading every entry would hold the GIL and delay moves.
    is_swiss = tournament.system == System.SWISS
    if is_swiss and tournament.pairings.filter(round=1).count() > tournament.rounds:
        return False
    return tournament.round >= Field(tournament).planned_rounds
