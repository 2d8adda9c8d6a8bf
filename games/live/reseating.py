"""The transitions that follow a player: a new name, a move to an account, and leaving for good."""

from msgspec.structs import replace

from games.live.match import LiveMatch, Person
from games.live.transitions import aborted, changed, expire, resign
from games.matches.terms import Millis, Origin, Status


def rename(match: LiveMatch, person: Person) -> LiveMatch:
    return _reseated(match, person.id, person)


def hand_over(match: LiveMatch, player: int, heir: Person) -> LiveMatch:
    """Give a player's seat and their invite to another, who never comes to face themselves."""
    is_seated = match.seat_of(player) is not None
    if not (is_seated or match.host == player) or (is_seated and match.seat_of(heir.id)):
        return match
    host = heir.id if match.host == player else match.host
    return replace(_reseated(match, player, heir), host=host)


def withdraw(match: LiveMatch, player: int, now: Millis) -> LiveMatch:
    """For a player who will not be back: nobody is left waiting for them."""
    match, seat = expire(match, now), match.seat_of(player)
    if match.status is Status.WAITING and match.host == player:
        return aborted(match)
    if match.status is Status.WAITING and seat:
        return _reseated(match, player, None)
    if match.status is not Status.PLAYING or seat is None:
        return match
    if match.both_have_moved or match.origin is Origin.TOURNAMENT:
        return resign(match, player, now)
    return aborted(match)


def _reseated(match: LiveMatch, player: int, person: Person | None) -> LiveMatch:
    south, north = (
        person if seated and seated.id == player else seated
        for seated in (match.south, match.north)
    )
    return changed(match, south=south, north=north)
