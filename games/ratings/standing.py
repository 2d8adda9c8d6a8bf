"""How players are rated now, for the apps that pair them or show them."""

from collections.abc import Iterable

from engine.game import RuleSet
from games.matches.models import now
from games.players.models import Player
from games.ratings.glicko import Strength
from games.ratings.models import Rating


def rating_of(player: Player | int, rule_set: RuleSet | str) -> Strength:
    """A guest, or a member with no rated match, has a newcomer's provisional 1500."""
    (strength,) = ratings_of([player], rule_set).values()
    return strength


def ratings_of(players: Iterable[Player | int], rule_set: RuleSet | str) -> dict[int, Strength]:
    """The ratings of these players or ids, by id, in one query."""
    ids, moment = [player if isinstance(player, int) else player.pk for player in players], now()
    rated = Rating.objects.filter(player__in=ids, rules=rule_set)
    return dict.fromkeys(ids, Strength()) | {r.player_id: r.strength_at(moment) for r in rated}
