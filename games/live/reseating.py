"""The transitions that give one seat to another player, and that give it back."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from engine.position import SOUTH, Side
from games.core.refusal import Refusal
from games.live.match import LiveMatch, Person
from games.live.transitions import changed, expire, require_playing
from games.matches.terms import Millis, Origin


def move_seat(match: LiveMatch, side: Side, holder: int, heir: Person, now: Millis) -> LiveMatch:
    """It works only while `holder` has the seat, and so only once."""
    if match.seat_of(heir.id) == side:
        return match
    require_may_take(expire(match, now), side, holder, heir.id)
    return _seated(match, side, heir, now)


def return_seat(match: LiveMatch, side: Side, holder: Person, since: Millis) -> LiveMatch:
    """After the end too, or whoever took the seat could keep it by resigning."""
    if match.seat_of(holder.id) == side:
        return match
    _require_unseated(match, holder.id)
    return _seated(match, side, holder, since)


def require_movable(match: LiveMatch) -> None:
    if match.origin is not Origin.FRIEND or match.rated:
        message = _("A seat can be moved only in an unrated game between friends.")
        raise Refusal("seat_fixed", message)
    require_playing(match)


def require_may_take(match: LiveMatch, side: Side, holder: int, heir: int | None) -> None:
    require_movable(match)
    if match.seat_of(holder) != side:
        raise link_spent()
    _require_unseated(match, heir)


def link_spent() -> Refusal:
    message = _("This link has been used or has expired. Ask your opponent for a new one.")
    return Refusal("link_spent", message, 410)


def _require_unseated(match: LiveMatch, player: int | None) -> None:
    if match.seat_of(player):
        message = _("You have the other seat. This link is for your opponent, and still works.")
        raise Refusal("own_opponent", message, 403)


def _seated(match: LiveMatch, side: Side, person: Person, since: Millis) -> LiveMatch:
    if side is SOUTH:
        after = changed(match, south=person, seated_since=(since, match.seated_since[1]))
    else:
        after = changed(match, north=person, seated_since=(match.seated_since[0], since))
    # A host who loses their seat would otherwise keep the match in their lists.
    host = None if match.seat_of(match.host) == side else match.host
    # An offer was made by, or to, whoever has just left.
    return replace(after, host=host, seat_moved=True, offer=None, offer_version=after.version)
