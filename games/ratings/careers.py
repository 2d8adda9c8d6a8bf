"""A member's ratings over time, for their profile and for the download of their data."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.game import RuleSet
from games.core.json_lines import json_lines
from games.matches.models import now
from games.matches.terms import RULE_SET_NAMES, Millis
from games.players.models import Player
from games.ratings.glicko import Strength
from games.ratings.models import Change, Rating

MOST_POINTS = 300


@dataclass(frozen=True)
class Career:
    rules: str
    name: str
    strength: Strength
    points: list[tuple[Millis, int, bool]]
    """After each match, oldest first: when, the rating, and whether it was provisional."""


def careers_of(member: Player, viewer: Player | None) -> list[Career]:
    """Only its own player sees a private match, or a rating that has no public one behind it."""
    ratings, changes = Rating.objects.filter(player=member), Change.objects.filter(player=member)
    if viewer != member:
        ratings, changes = ratings.filter(public_matches__gt=0), changes.filter(private=False)
    careers = []
    for rating in ratings.order_by("-rules"):
        latest = changes.filter(rules=rating.rules).order_by("-id")[:MOST_POINTS]
        rows = latest.values_list("made_at", "rating_after", "deviation_after")
        after = [(made_at, Strength(value, deviation)) for made_at, value, deviation in rows]
        points = [(made_at, one.value, one.is_provisional) for made_at, one in reversed(after)]
        name = str(RULE_SET_NAMES[RuleSet(rating.rules)])
        careers.append(Career(rating.rules, name, rating.strength_at(now()), points))
    return careers


def ratings_file(player: Player) -> Iterator[bytes]:
    fields = ("rules", "rating", "deviation", "volatility", "changed_at")
    return json_lines(Rating.objects.filter(player=player), *fields)


def changes_file(player: Player) -> Iterator[bytes]:
    figures = ("rating_before", "deviation_before", "rating_after", "deviation_after")
    return json_lines(Change.objects.filter(player=player), "match", "rules", "made_at", *figures)
