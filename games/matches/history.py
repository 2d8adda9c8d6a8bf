"""A player's matches as one viewer may see them, filtered, and the figures that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Value
from django.db.models.lookups import In

from engine.game import RuleSet
from engine.outcome import Reason
from engine.position import Side
from games.core.statements import Blank, composed_once
from games.matches.filters import Filters
from games.matches.indexes import PUBLIC
from games.matches.lists import Querysets, hosted_by
from games.matches.models import Match
from games.matches.terms import BETWEEN_PEOPLE, Origin, Status
from games.players.models import Player
from games.players.spelling import key_of

STARTED = (Status.PLAYING, Status.FINISHED)
MOST_NAMESAKES = 500
_DECIDED = Q(status=Status.FINISHED) & ~Q(reason=Reason.UNFINISHED)


@dataclass(frozen=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


def players_called(typed: str) -> list[int]:
    """The ids of a member, or of the newest guests who share a name."""
    players = Player.objects.filter(name_key=key_of(typed)).order_by("-pk")
    return list(players.values_list("pk", flat=True)[:MOST_NAMESAKES])


@dataclass(frozen=True)
class History:
    players: Sequence[int]
    """One player, or the guests who share a name."""
    viewer: Player | None
    zone: tzinfo = UTC
    """The time zone of the filters' dates."""

    def querysets(self, filters: Filters, statuses: Sequence[Status] = STARTED) -> Querysets:
        """The filters must be valid."""
        opponent, days = filters.cleaned_data["opponent"], filters.of_days(self.zone)
        parts = []
        for side in Side:
            seated = self._seated(side).filter(filters.of_result(side), days)
            parts.append(seated.filter(opponent.in_seat(side.opponent)) if opponent else seated)
        if self.viewer and self.viewer.pk in self.players:
            if days and self.zone is not UTC:  # A record's date is the same in every zone.
                imported = Q(origin=Origin.IMPORT)
                days = (imported & filters.of_days(UTC)) | (~imported & days)
            hosted = hosted_by(self.viewer).filter(filters.of_result(None), days)
            parts.append(hosted.filter(opponent.in_record()) if opponent else hosted)

        # An index gives the order only for a single status. Unfinished matches are few enough to
        # sort.
        unfinished = [status for status in statuses if status is not Status.FINISHED]
        finished = [status for status in statuses if status is Status.FINISHED]
        # In this order, a match that ends between two queries is found by one of them.
        groups = [group for group in (unfinished, finished) if group]
        terms = filters.of_terms()
        return [part.filter(terms, status__in=group) for group in groups for part in parts]

    def tallies(self) -> dict[tuple[Side, str], Tally]:
        """By side, and by the rule set of games between people, or else `Origin.COMPUTER`."""
        kinds: tuple[str, ...] = (*RuleSet, Origin.COMPUTER)
        found = {(side, kind): Tally() for side in Side for kind in kinds}
        for side in Side:
            counted = self._seated(side).filter(
                _DECIDED, origin__in=(*BETWEEN_PEOPLE, Origin.COMPUTER)
            )
            groups = counted.values_list("origin", "rules", "winner").annotate(games=Count("*"))
            for origin, rules, winner, games in groups:
                kind = origin if origin == Origin.COMPUTER else rules
                found[side, kind] += _tally(side, winner, games)
        return found

    def _seated(self, side: Side) -> QuerySet[Match]:
        matches = Match.objects.filter(_in_seat(side, self.players))
        if self.viewer is None:
            return matches.filter(PUBLIC)
        if list(self.players) == [self.viewer.pk]:
            return matches
        return matches.filter(PUBLIC | Q(south=self.viewer) | Q(north=self.viewer))


def scores_against(player: Player, opponents: Sequence[int]) -> dict[int, Tally]:
    """Against one or more. A match whose seat was moved is left out: nobody knows who played it."""
    scores = dict.fromkeys(opponents, Tally())
    for opponent, winner, side, games in _results_against(player.pk, *opponents).rows():
        scores[opponent] += _tally(Side(side), winner, games)
    return scores


@composed_once
def _results_against(player: Blank, *opponents: Blank) -> QuerySet[Match, Any]:
    def seated(side: Side) -> QuerySet[Match, Any]:
        other = side.opponent.value
        matches = Match.objects.filter(_DECIDED, Q((side.value, player)), seat_moved=False)
        met = matches.filter(In(F(other), opponents))
        return met.values_list(other, "winner", Value(side.value)).annotate(games=Count("*"))

    return seated(Side.SOUTH).union(seated(Side.NORTH), all=True)


def _tally(side: Side, winner: str, games: int) -> Tally:
    """So many games with one `winner`, as they count for a side."""
    if not winner:
        return Tally(draws=games)
    return Tally(wins=games) if winner == side else Tally(losses=games)


def _in_seat(side: Side, players: Sequence[int]) -> Q:
    return Q((f"{side}__in", players))
