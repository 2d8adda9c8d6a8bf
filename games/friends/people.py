"""The people whom a player plays: those with whom they have finished a game from an invite.

Whoever was met only in the lobby or in a tournament is a stranger, and gains no way to reach them.
"""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet

from engine.position import Side
from games.lobby.models import Block
from games.matches import lists
from games.matches.history import History, Tally
from games.matches.models import Match
from games.matches.terms import Millis, Origin, Status
from games.players.models import Player

MOST_SHOWN = 6
LOOKED_UP_AT_A_TIME = 100


@dataclass(frozen=True)
class Friend:
    player: Player
    score: Tally
    last: Match
    """The newest match that the two have finished."""
    next: Match | None
    """The match that "Play again" leads to, if it is already waiting or in play."""


def friends_of(player: Player, loaded: list[Match] | None = None) -> list[Friend]:
    """The most recently played first. No query here reads more than an index of the long list.

    A caller that has the player's unfinished matches gives them as `loaded`, which saves a query.
    """
    met = _last_met(player)
    people = _reachable(player, sorted(met, key=met.__getitem__, reverse=True))
    if not people:
        return []
    scores = History([player.pk], player).scores_against([one.pk for one in people])
    finished = _finished_at(player, {met[one.pk] for one in people})
    lasts = {opponent_in(match, player): match for match in finished}
    unfinished = unfinished_with_friends(player, loaded)
    return [
        Friend(one, scores[one.pk], last, next_match(unfinished, player, last))
        for one in people
        if (last := lasts.get(one.pk))
    ]


def opponent_in(match: Match, player: Player) -> int | None:
    """Whoever the player faces, or will once a reserved match is accepted."""
    others = (match.south_id, match.north_id, match.reserved_for_id)
    return next((other for other in others if other not in (None, player.pk)), None)


def last_match(player: Player, other: int) -> Match | None:
    lasts = [_finished(player, side).filter(Q((side.opponent.value, other))) for side in Side]
    return lists.following(lasts, None, 1).first()


def unfinished_with_friends(player: Player, loaded: list[Match] | None = None) -> list[Match]:
    matches = [
        match
        for match in (lists.unfinished(player) if loaded is None else loaded)
        if match.origin == Origin.FRIEND
        and player.pk in (match.south_id, match.north_id, match.reserved_for_id)
    ]
    return sorted(matches, key=lambda match: match.started_at, reverse=True)


def next_match(unfinished: list[Match], player: Player, last: Match) -> Match | None:
    """A game that the two left unfinished before their last one does not stand in the way."""
    for match in unfinished:
        is_current = match.reserved_for_id is not None or match.started_at >= last.started_at
        if is_current and opponent_in(match, player) == opponent_in(last, player):
            return match
    return None


def kept_apart_from(player: Player) -> set[int]:
    return set(Player.objects.filter(_across_a_block(player)).values_list("pk", flat=True))


def _across_a_block(player: Player) -> Q:
    blocked = Block.objects.filter(player=player).values("blocked")
    blockers = Block.objects.filter(blocked=player).values("player")
    return Q(pk__in=blocked) | Q(pk__in=blockers)


def _finished(player: Player, side: Side) -> QuerySet[Match]:
    return Match.objects.filter(
        Q((side.value, player)), status=Status.FINISHED, origin=Origin.FRIEND
    )


def _finished_at(player: Player, moments: Collection[Millis]) -> list[Match]:
    """Oldest first."""
    south, north = (_finished(player, side).filter(started_at__in=moments) for side in Side)
    found = south.union(north, all=True)
    return sorted(found, key=lambda match: match.started_at)


def _last_met(player: Player) -> dict[int, Millis]:
    south, north = (
        _finished(player, side).values_list(side.opponent.value).annotate(Max("started_at"))
        for side in Side
    )
    met: dict[int, Millis] = {}
    for opponent, moment in south.union(north, all=True):
        met[opponent] = max(moment, met.get(opponent, 0))
    return met


def _reachable(player: Player, ids: list[int]) -> list[Player]:
    """The first few who are neither closed, deleted, nor across a block."""
    reachable = Player.objects.filter(is_active=True).exclude(_across_a_block(player))
    found: list[Player] = []
    for start in range(0, len(ids), LOOKED_UP_AT_A_TIME):
        some = ids[start : start + LOOKED_UP_AT_A_TIME]
        active = reachable.in_bulk(some)
        found += [active[id] for id in some if id in active]
        if len(found) >= MOST_SHOWN:
            break
    return found[:MOST_SHOWN]
