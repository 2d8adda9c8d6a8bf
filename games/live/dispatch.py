"""Maps each of a player's messages to its transition, and applies a repeated message once."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.core.refusal import Refusal
from games.live import offers, transitions
from games.live.match import LiveMatch
from games.live.messages import Abort, Action, Answer, Check, Claim, Move, Offer, Resign
from games.matches.terms import Millis

RECEIPTS_KEPT = 32


def apply(
    action: Action,
    player: int | None,
    lag: Millis,
    away: transitions.Absences,
    match: LiveMatch,
    now: Millis,
) -> LiveMatch:
    # A move needs no receipt: its ply and version already make a repeat stale.
    if isinstance(action, Move):
        return transitions.move(match, player, action, now, lag)
    receipt = f"{player}:{action.ref}" if action.ref else None
    if receipt in match.receipts:
        return match
    if isinstance(action, Check):
        raise Refusal("not_received", _("It did not reach the server in time."))
    # If the clock has run out, that comes first, even before the job that ends matches sees it.
    if (expired := transitions.expire(match, now)) is not match:
        return expired
    after = _transition(action, player, away, match, now)
    if receipt is None or after is match:
        return after
    return replace(after, receipts=(*match.receipts, receipt)[-RECEIPTS_KEPT:])


def _transition(
    action: Resign | Abort | Claim | Offer | Answer,
    player: int | None,
    away: transitions.Absences,
    match: LiveMatch,
    now: Millis,
) -> LiveMatch:
    match action:
        case Resign():
            return transitions.resign(match, player, now)
        case Abort():
            return transitions.abort(match, player)
        case Claim():
            return transitions.claim(match, player, away, now)
        case Offer(kind, version):
            return offers.offer(match, player, kind, version, now)
        case Answer(kind, accept, version):
            return offers.answer(match, player, kind, accept, version, now)
