"""The hints that matches cause, and the repair of hints that Redis has lost."""

from games.live.bus import Hint, bus
from games.live.match import LiveMatch
from games.matches.terms import MINUTE, Origin, Status
from games.updates import topics

LONG_PAUSE = 2 * MINUTE
"""A move after this long may bring a match back to the lists of live games."""


def tell_of_matches(matches: list[LiveMatch], **_signal: object) -> None:
    # This one is sent even if no page listens, since it also renews Watch's programme.
    hints = [Hint("live")] if any(map(_changes_the_live_list, matches)) else []
    if not (hints or topics.shown or bus.is_on):
        return
    players = {one.id for match in matches for one in (match.south, match.north) if one}
    players.update(one for match in matches for one in (match.host, match.reserved_for) if one)
    topics.publish(*(Hint("me:games", player) for player in players), *hints)


def _changes_the_live_list(match: LiveMatch) -> bool:
    if not (match.is_listed and match.south and match.north):
        return False
    # A game is shown from a person's first move, which may be the second against the computer.
    is_beginning = len(match.game.moves) <= (2 if match.origin is Origin.COMPUTER else 1)
    if match.status is not Status.PLAYING or is_beginning or not match.times:
        return True
    return int(match.times.rsplit(maxsplit=1)[-1]) > LONG_PAUSE


async def repair_lost_hints() -> None:
    """Every page here fetches afresh. While Redis is down, that amounts to slow polling."""
    if bus.is_on and bus.may_have_lost_news():
        topics.deliver(tuple(Hint(*key) for key in topics.shown))
