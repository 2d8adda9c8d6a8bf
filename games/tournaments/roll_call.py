"""Who is at their board when it matters. It is stored, so a restart or a dropped link keeps it.

Two things depend on it. North wins by South's forfeit only if North has come. A player who loses
on time is absent unless they were there in their last seconds.
"""

from engine.outcome import Reason
from engine.position import Side
from games.live.match import LiveMatch
from games.live.room import rooms
from games.matches.models import now
from games.matches.terms import SECOND, Millis, Origin
from games.tournaments.models import Pairing

LAST_SECONDS = 15 * SECOND


def call() -> dict[str, int]:
    """The ply of each match whose awaited player is connected here. For the event loop."""
    moment = now()
    return {
        room.id: room.match.game.ply
        for room in rooms
        if room.match.origin is Origin.TOURNAMENT
        and (side := _awaited(room.match, moment))
        and any(visitor.seat == side for visitor in room.audience.players)
    }


def record(plies: dict[str, int]) -> None:
    in_play = Pairing.objects.filter(match__in=plies, result="")
    for match, noted in list(in_play.values_list("match", "attended_ply")):
        if noted != plies[match]:
            Pairing.objects.filter(match=match).update(attended_ply=plies[match])


def _awaited(match: LiveMatch, moment: Millis) -> Side | None:
    if not match.game.moves:
        return Side.NORTH
    if match.result is not None:
        return match.game.turn if match.result.reason is Reason.TIMEOUT else None
    is_due = match.deadline is not None and match.deadline - moment < LAST_SECONDS
    return match.game.turn if is_due else None
