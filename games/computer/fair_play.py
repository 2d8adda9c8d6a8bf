"""Keeps the computer silent on a match between people while it is in play.

A position is known by its pits as the player to move sees them. Swapping the sides, or changing the
stores or the rules, does not disguise it.
"""

from collections.abc import Iterable

from asgiref.sync import async_to_sync
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from engine.board import unpacked
from engine.game import Game, RuleSet
from engine.notation.fen import write_fen
from engine.position import START
from games.core.refusal import Refusal
from games.live.room import rooms
from games.matches.indexes import PUBLIC_IN_PLAY
from games.matches.models import Match, now
from games.matches.terms import BETWEEN_PEOPLE, DAY, MOST_DAYS, Status

PLIES_AHEAD = 2
"""The values after a move, or after the reply to it, would give away the value of that move."""
COMMON_PLIES = 4
"""So many games begin alike that a match is not guarded before this ply."""
CHANCE_PLIES = 10
"""Before this ply, another game may well meet a match in play by chance."""

Shape = bytes
Progress = tuple[str, str, str]
"""A match's rules, start and moves."""

_START = write_fen(START)
_guarded: dict[Progress, frozenset[Shape]] = {}


def require_not_in_play(games: Iterable[Game]) -> None:
    """Refuse if one of these positions stands in a match between people, or is just ahead of it."""
    asked = {_shape(game) for game in games}
    if asked and not all(map(asked.isdisjoint, _guarded_shapes())):
        message = _("People are playing this position right now, so the computer keeps quiet.")
        raise Refusal("in_play", message)


def require_no_copy(games: Iterable[Game]) -> None:
    """The same for the positions of another match, which may have been set up to copy one."""
    require_not_in_play(game for game in games if game.ply >= CHANCE_PLIES or game.start != START)


def _guarded_shapes() -> Iterable[frozenset[Shape]]:
    global _guarded
    _guarded = {
        progress: _guarded.get(progress) or _within_reach(*progress)
        for progress in _in_play()
        if len(progress[2]) >= COMMON_PLIES or progress[1] != _START
    }
    return _guarded.values()


def _in_play() -> set[Progress]:
    """No index lists private matches with no clock. Those are found while somebody is at them."""
    playing = Match.objects.filter(status=Status.PLAYING, origin__in=BETWEEN_PEOPLE)
    lately = PUBLIC_IN_PLAY & Q(active_at__gte=now() - MOST_DAYS * DAY)
    unindexed = Q(id__in=async_to_sync(_private_and_untimed)())
    found = [playing.filter(condition) for condition in (lately, Q(deadline__gt=0), unindexed)]
    first, *others = (rows.values_list("rules", "start", "moves") for rows in found)
    return set(first.union(*others, all=True))


async def _private_and_untimed() -> list[str]:
    return [room.match.id for room in rooms if room.match.private and room.match.deadline is None]


def _within_reach(rules: str, start: str, moves: str) -> frozenset[Shape]:
    games = [Game.from_fen(start, RuleSet(rules)).after(moves)]
    shapes = {_shape(games[0])}
    for _ply in range(PLIES_AHEAD):
        games = [game.play(pit) for game in games for pit in game.legal()]
        shapes.update(map(_shape, games))
    return frozenset(shapes)


def _shape(game: Game) -> Shape:
    return unpacked(game.position.own, game.position.other)
