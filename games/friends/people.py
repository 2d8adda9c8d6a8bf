"""The people whom a player plays: those with whom they have finished a game from an invite.

Whoever was met only in the lobby or in a tournament is a stranger, and gains no way to reach them.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.db.models.lookups import In

from engine.position import Side
from games.core.statements import Blank, composed_once
from games.lobby.models import Block
from games.matches import lists
from games.matches.history import Tally, scores_against
from games.matches.models import Match, datetime_of
from games.matches.terms import Millis, Origin, Status
from games.players.models import Player

MOST_SHOWN = 6
MATCHES_AT_A_TIME = 200


class Meeting(NamedTuple):
    """A match that the player has finished with a friend."""

    opponent: int
    name: str
    id: str
    started_at: Millis

    @property
    def started(self) -> datetime:
        return datetime_of(self.started_at)


@dataclass(frozen=True)
class Friend:
    last: Meeting
    score: Tally
    next: Match | None
    """The match that "Play again" leads to, if it is already waiting or in play."""


def friends_of(player: Player, loaded: list[Match] | None = None) -> list[Friend]:
    """The most recently played first. No query here reads more than an index of the long list.

    A caller that has the player's unfinished matches gives them as `loaded`, which saves a query.
    """
    lasts = _last_meetings(player)
    if not lasts:
        return []
    scores = scores_against(player, [last.opponent for last in lasts])
    unfinished = unfinished_with_friends(player, loaded)
    return [
        Friend(
            last,
            scores[last.opponent],
            next_match(unfinished, player, last.opponent, last.started_at),
        )
        for last in lasts
    ]


def opponent_in(match: Match, player: Player) -> int | None:
    """Whoever the player faces, or will once a reserved match is accepted."""
    others = (match.south_id, match.north_id, match.reserved_for_id)
    return next((other for other in others if other not in (None, player.pk)), None)


def last_match(player: Player, other: int) -> Match | None:
    lasts = [_finished(player.pk, side).filter(Q((side.opponent.value, other))) for side in Side]
    return lists.following(lasts, None, 1).first()


def unfinished_with_friends(player: Player, loaded: list[Match] | None = None) -> list[Match]:
    matches = [
        match
        for match in (lists.unfinished(player) if loaded is None else loaded)
        if match.origin == Origin.FRIEND
        and player.pk in (match.south_id, match.north_id, match.reserved_for_id)
    ]
    return sorted(matches, key=lambda match: match.started_at, reverse=True)


def next_match(
    unfinished: list[Match], player: Player, friend: int, last_started_at: Millis
) -> Match | None:
    """A game that the two left unfinished before their last one does not stand in the way."""
    for match in unfinished:
        is_current = match.reserved_for_id is not None or match.started_at >= last_started_at
        if is_current and opponent_in(match, player) == friend:
            return match
    return None


def kept_apart_from(player: Player) -> set[int]:
    return {one for pair in _blocks(player.pk).rows() for one in pair} - {player.pk}


@composed_once
def _blocks(player: Blank) -> QuerySet[Block, Any]:
    blocks = Block.objects.filter(Q(player=player) | Q(blocked=player))
    return blocks.values_list("player", "blocked")


def _finished(player: int | Blank, side: Side) -> QuerySet[Match]:
    return Match.objects.filter(
        Q((side.value, player)), status=Status.FINISHED, origin=Origin.FRIEND
    )


def _last_meetings(player: Player) -> list[Meeting]:
    """With each of the last few friends who are neither closed, deleted, nor across a block."""
    apart = kept_apart_from(player)
    lasts: dict[int, Meeting] = {}
    while len(lasts) < MOST_SHOWN:
        meetings = _newest_meetings(player.pk, *apart, *lasts).rows()
        for meeting in map(Meeting._make, meetings):
            lasts.setdefault(meeting.opponent, meeting)
        if len(meetings) < MATCHES_AT_A_TIME:
            break
    return list(lasts.values())[:MOST_SHOWN]


@composed_once
def _newest_meetings(player: Blank, *leaving_out: Blank) -> QuerySet[Match, Any]:
    def seated(side: Side) -> QuerySet[Match, Any]:
        friend = side.opponent.value
        is_welcome = Q((f"{friend}__is_active", True))
        if leaving_out:
            is_welcome &= ~Q(In(F(friend), leaving_out))
        matches = _finished(player, side).filter(is_welcome)
        return matches.values_list(friend, f"{friend}__name", "id", "started_at")

    both = seated(Side.SOUTH).union(seated(Side.NORTH), all=True)
    return both.order_by("-started_at", "-id")[:MATCHES_AT_A_TIME]
