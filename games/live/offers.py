"""The transitions that need both players: a draw, a takeback and a rematch."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from engine.outcome import Reason
from engine.position import SOUTH, Side
from games.core.refusal import Refusal
from games.live import permissions
from games.live.creation import id_of_rematch
from games.live.match import Clock, LiveMatch, Offer, OfferKind
from games.live.transitions import changed, decided, side_of, with_board
from games.matches.terms import Millis, Status

# A player may make three offers in a row that come to nothing, and then one every ten plies.
FREE_OFFERS = 3
PLIES_TO_FORGIVE = 10


def offer(
    match: LiveMatch, player: int | None, kind: OfferKind, seen: int | None, now: Millis
) -> LiveMatch:
    """`seen` is the version that the player was looking at, if they say."""
    side = side_of(match, player)
    alone = match.seat_of(player) == "both"
    # At one device, a takeback is for whoever has just moved.
    offer = Offer(kind, side.opponent if alone else side)
    permissions.require(match, side, kind.value)
    if alone:
        return _granted(match, offer, now)
    if match.offer == offer:
        return match
    if match.offer is not None and match.offer.by is not side:
        # Both players often press Rematch at once, and neither loses anything by it.
        if match.offer.kind is kind and (
            kind is OfferKind.REMATCH or _knows_the_offer(match, seen)
        ):
            return _granted(match, match.offer, now)
        raise Refusal("offer_waiting", _("Answer your opponent's offer first."))
    if not _knows_the_offer(match, seen):
        raise Refusal("stale", _("An offer was made or answered meanwhile."))

    # A side's `pestering` is the ply at which their past offers stop counting against them.
    pestering = max(match.pestering[side is not SOUTH], match.game.ply) + PLIES_TO_FORGIVE
    if pestering > match.game.ply + FREE_OFFERS * PLIES_TO_FORGIVE:
        raise Refusal("too_many_offers", _("You have made enough offers for now."), 429)
    return _with_offer(_with_pestering(match, side, pestering), offer)


def answer(
    match: LiveMatch,
    player: int | None,
    kind: OfferKind,
    accept: bool,
    seen: int | None,
    now: Millis,
) -> LiveMatch:
    """Declining one's own offer withdraws it."""
    side = side_of(match, player)
    if match.offer is None or match.offer.kind is not kind or not _knows_the_offer(match, seen):
        raise Refusal("no_offer", _("That offer is not open."))
    if not accept:
        return _with_offer(match, None)
    if match.offer.by is side:
        raise Refusal("own_offer", _("Only your opponent can accept your offer."))
    return _granted(match, match.offer, now)


def closed(match: LiveMatch) -> LiveMatch:
    """Close any offer, on nobody's behalf."""
    return match if match.offer is None else _with_offer(match, None)


def _knows_the_offer(match: LiveMatch, seen: int | None) -> bool:
    return seen is None or seen >= match.offer_version


def _with_offer(match: LiveMatch, offer: Offer | None) -> LiveMatch:
    return changed(match, offer=offer, offer_version=match.version + 1)


def _granted(match: LiveMatch, offer: Offer, now: Millis) -> LiveMatch:
    match = _with_pestering(match, offer.by, 0)
    match offer.kind:
        case OfferKind.DRAW:
            return decided(match, None, Reason.AGREEMENT, now)
        case OfferKind.REMATCH:
            return changed(match, offer=None, rematch=id_of_rematch(match.id))
        case OfferKind.TAKEBACK:
            game = match.game.taken_back(_plies_to_undo(match, offer.by))
            match = replace(match, status=Status.PLAYING, result=None, ended_at=None)
            times = "".join(f"{time} " for time in match.times.split()[: game.ply])
            return with_board(match, game, times, _clock_after_takeback(match, now), None, now)


def _clock_after_takeback(match: LiveMatch, now: Millis) -> Clock | None:
    """Time that was spent stays spent, but a match in days gives every move its full time."""
    if match.clock is not None and match.clock.control.days:
        return Clock.full(match.clock.control)
    return match.clock_at(now)


def _plies_to_undo(match: LiveMatch, side: Side) -> int:
    """Back to just before that side's last move, unless a scorer's result is what is undone."""
    if match.result is not None and match.game.outcome is None:
        return 0
    return 2 if match.game.turn is side else 1


def _with_pestering(match: LiveMatch, side: Side, pestering: int) -> LiveMatch:
    south, north = match.pestering
    return replace(match, pestering=(pestering, north) if side is SOUTH else (south, pestering))
