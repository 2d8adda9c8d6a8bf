"""Rate finished matches, each exactly once, in the order that they ended.

A match is marked as settled in the transaction that changes its players' ratings, so neither a
crash nor a second process can rate it twice or not at all.
"""

from django.db import transaction

from engine.position import Side
from games.core.database import readers, writer
from games.live.match import LiveMatch
from games.matches.indexes import UNSETTLED
from games.matches.models import Match, now
from games.matches.terms import Status
from games.ratings.glicko import after_playing
from games.ratings.models import Change, Rating


async def catch_up() -> None:
    """Rate one match in each transaction, since moves wait for it."""
    while await readers.run(Match.objects.filter(UNSETTLED).exists):
        await writer.run(settle_next)


def is_needed(matches: list[LiveMatch], **_signal: object) -> bool:
    return any(match.rated and match.status is Status.FINISHED for match in matches)


def settle_all(**_signal: object) -> None:
    """Rate every waiting match before an account is deleted, while its rating still exists."""
    while settle_next():
        pass


@transaction.atomic
def settle_next() -> bool:
    """Rate the match that ended first. Return False if none was waiting."""
    # A second process waits here, and does not skip ahead to a later match.
    waiting = Match.objects.filter(UNSETTLED).select_for_update(no_key=True)
    if (match := waiting.order_by("ended_at").first()) is None:
        return False
    _rate(match)
    Match.objects.filter(id=match.id).update(settled=True)
    return True


def _rate(match: Match) -> None:
    if match.south_id is None or match.north_id is None:
        return
    # Processes that lock rows in one order do not deadlock.
    seats = sorted([(match.south_id, Side.SOUTH), (match.north_id, Side.NORTH)])
    locked, moment = Rating.objects.select_for_update(), now()
    ratings = {side: locked.get_or_create(player_id=id, rules=match.rules)[0] for id, side in seats}
    before = {side: rating.strength_at(moment) for side, rating in ratings.items()}
    for side, rating in ratings.items():
        score = float(match.winner == side) if match.winner else 0.5
        after = after_playing(before[side], [(before[side.opponent], score)])
        rating.become(after, moment)
        rating.public_matches += not match.private
        rating.save()
        Change.objects.create(
            match=match,
            side=side,
            player_id=rating.player_id,
            rules=match.rules,
            private=match.private,
            made_at=moment,
            rating_before=before[side].rating,
            deviation_before=before[side].deviation,
            rating_after=after.rating,
            deviation_after=after.deviation,
        )
