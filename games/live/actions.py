"""Which transition each of a player's messages asks for."""

from games.live import offers, transitions
from games.live.match import LiveMatch
from games.live.messages import Abort, Action, Answer, Claim, Move, Offer, Resign
from games.matches.terms import Millis


def apply(
    action: Action,
    player: int | None,
    lag: Millis,
    away: transitions.Absences,
    match: LiveMatch,
    now: Millis,
) -> LiveMatch:
    if isinstance(action, Move):
        return transitions.move(match, player, action, now, lag)
    # A flag that has fallen comes first, though the sweeper may not have seen it yet.
    if (expired := transitions.expire(match, now)) is not match:
        return expired
    match action:
        case Resign():
            return transitions.resign(match, player, now)
        case Abort():
            return transitions.abort(match, player)
        case Claim():
            return transitions.claim(match, player, away, now)
        case Offer(kind):
            return offers.offer(match, player, kind, now)
        case Answer(kind, accept):
            return offers.answer(match, player, kind, accept, now)
