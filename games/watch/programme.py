"""What there is to watch, best first. It is the same for everyone, so it is built once a change."""

import time
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Length

from engine.position import Side
from games.live.bus import Hint
from games.matches import lists
from games.matches.indexes import PUBLIC_IN_PLAY
from games.matches.models import Match, now
from games.matches.terms import MINUTE, Origin, Status
from games.players.models import Player
from games.ratings.glicko import Strength
from games.ratings.models import Rating
from games.tournaments.models import Tournament

STALLED_AFTER = 2 * MINUTE
FRESH_SECONDS = 5
"""Some changes come with no hint: a game stalls, or a player takes another name."""
MOST_TOURNAMENTS = 12

_changes = 0


class Showing(NamedTuple):
    id: str
    south: int | None
    north: int | None
    tier: int
    """Lowest first: people who are moving, people who have stalled, and so with the computer."""


@dataclass(frozen=True, eq=False)
class Programme:
    games: list[Showing]

    def lead(self, current: str = "", leaving_out: int | None = None) -> str | None:
        """The best game but for a player's own. The `current` one yields only to a better tier."""
        others = [
            game
            for game in self.games
            if leaving_out is None or leaving_out not in (game.south, game.north)
        ]
        if not others:
            return None
        stays = any(game.id == current and game.tier == others[0].tier for game in others)
        return current if stays else others[0].id

    @cached_property
    def tournaments(self) -> list[Tournament]:
        in_play = Tournament.objects.filter(private=False, status=Status.PLAYING)
        return list(in_play.order_by("-created_at")[:MOST_TOURNAMENTS])


def latest() -> Programme:
    return _built(_changes, time.monotonic() // FRESH_SECONDS)


def best_for(player: Player | None, current: str = "") -> str | None:
    """The id of the best live game, leaving out the player's own."""
    player_id = player.pk if player else None
    id = latest().lead(current, player_id)
    if id and not still_live([id]):
        forget()
        return latest().lead(current, player_id)
    return id


def still_live(ids: list[str]) -> tuple[str, ...]:
    """The programme may be seconds old, and a game that its players have unlisted must not show."""
    listed = set(Match.objects.filter(PUBLIC_IN_PLAY, id__in=ids).values_list("id", flat=True))
    return tuple(id for id in ids if id in listed)


def note_hints(hints: tuple[Hint, ...], **_signal: object) -> None:
    if any(hint.topic == "live" for hint in hints):
        forget()


def forget() -> None:
    """Clearing the cache would not do, since a thread may be about to fill it with old rows."""
    global _changes
    _changes += 1


@lru_cache(maxsize=1)
def _built(_change: int, _period: float) -> Programme:
    """The database sorts, since it does so without the GIL. Older games come first, so that a new
    one pushes none off the page."""
    is_stalled = Q(moved_at__lte=now() - STALLED_AFTER)
    with_computer = Q(origin=Origin.COMPUTER)
    tier = Case(When(with_computer, then=2), default=0) + Case(When(is_stalled, then=1), default=0)
    strength = _rating(Side.SOUTH) + _rating(Side.NORTH)
    ranked = _begun().annotate(tier=tier).order_by("tier", strength.desc(), "started_at", "id")
    return Programme([Showing(*row) for row in ranked.values_list("id", "south", "north", "tier")])


def _begun() -> QuerySet[Match]:
    """The live games in which a person has moved."""
    first_move_is_the_computers = Q(origin=Origin.COMPUTER) & Q(plies=1, awaits_computer=False)
    live = lists.whole(lists.live()).alias(plies=Length("moves"))
    return live.exclude(Q(plies=0) | first_move_is_the_computers)


def _rating(side: Side) -> Coalesce:
    rated = Rating.objects.filter(player=OuterRef(side.value), rules=OuterRef("rules"))
    return Coalesce(Subquery(rated.values("rating")), Strength.rating)
