"""A player's matches as one viewer may see them, filtered, and the figures that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from engine.game import RuleSet
from engine.position import Side
from games.matches.filters import Filters
from games.matches.indexes import PUBLIC
from games.matches.lists import Strands, hosted_by
from games.matches.models import Match
from games.matches.terms import BETWEEN_PEOPLE, Status
from games.players.models import Player
from games.players.spelling import key_of

STARTED = (Status.PLAYING, Status.FINISHED)
MOST_NAMESAKES = 500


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
    """A member, or the newest of the guests who share a name. No guest bears a member's."""
    players = Player.objects.filter(name_key=key_of(typed)).order_by("-pk")
    return list(players.values_list("pk", flat=True)[:MOST_NAMESAKES])


@dataclass(frozen=True)
class History:
    players: Sequence[int]
    """One player, or the guests who share a name."""
    viewer: Player | None

    def strands(self, filters: Filters, statuses: Sequence[Status] = STARTED) -> Strands:
        """The filters must be valid."""
        name = filters.cleaned_data["opponent"]
        opponents = players_called(name) if name else []
        parts = []
        for side in Side:
            seated = self._seated(side).filter(filters.of_result(side))
            parts.append(seated.filter(_in_seat(side.opponent, opponents)) if name else seated)
        if self.viewer and self.viewer.pk in self.players:
            hosted = hosted_by(self.viewer).filter(filters.of_result(None))
            parts.append(hosted.filter(_recorded_as(name)) if name else hosted)

        # Only with one status does an index give the order, but unfinished matches are few.
        unfinished = [status for status in statuses if status is not Status.FINISHED]
        finished = [status for status in statuses if status is Status.FINISHED]
        # In this order, a match that ends between two queries is found by one of them.
        groups = [group for group in (unfinished, finished) if group]
        terms = filters.of_terms()
        return [part.filter(terms, status__in=group) for group in groups for part in parts]

    def tallies(self) -> dict[tuple[Side, RuleSet], Tally]:
        found = {}
        for side in Side:
            # One pass over the index, where SQLite would sort for a GROUP BY.
            counts = self._counted(side).aggregate(
                **{
                    f"{rules}_{winner}": Count("winner", filter=Q(winner=winner) & Q(rules=rules))
                    for rules in RuleSet
                    for winner in _winners(side)
                }
            )
            for rules in RuleSet:
                found[side, rules] = Tally(*(counts[f"{rules}_{w}"] for w in _winners(side)))
        return found

    def score_against(self, opponent: Player) -> Tally:
        score = Tally()
        for side in Side:
            met = self._counted(side).filter(_in_seat(side.opponent, [opponent.pk]))
            counts = dict(met.values_list("winner").annotate(games=Count("*")))
            score += Tally(*(counts.get(winner, 0) for winner in _winners(side)))
        return score

    def _counted(self, side: Side) -> QuerySet[Match]:
        return self._seated(side).filter(status=Status.FINISHED, origin__in=BETWEEN_PEOPLE)

    def _seated(self, side: Side) -> QuerySet[Match]:
        matches = Match.objects.filter(_in_seat(side, self.players))
        if self.viewer is None:
            return matches.filter(PUBLIC)
        if list(self.players) == [self.viewer.pk]:
            return matches
        return matches.filter(PUBLIC | Q(south=self.viewer) | Q(north=self.viewer))


def _winners(side: Side) -> tuple[str, str, str]:
    """The `winner` of a side's wins, draws and losses."""
    return side.value, "", side.opponent.value


def _in_seat(side: Side, players: Sequence[int]) -> Q:
    return Q((f"{side}__in", players))


def _recorded_as(name: str) -> Q:
    # SQLite folds the case of ASCII letters only, so the others are tried as names are written.
    spellings = sorted({name, name.title()})
    either = [(f"{side}_name__iexact", spelling) for side in Side for spelling in spellings]
    return Q(*either, _connector=Q.OR)
