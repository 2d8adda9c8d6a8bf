"""The API of the people whom a player plays, of playing them again, and of moving a seat."""

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router
from pydantic import StrictBool

from games.core.api import Body, Reply
from games.friends import people, reservations, seats
from games.live.api import Seated
from games.live.state import State, state_of
from games.matches.models import now
from games.players.credentials import known_actor, viewer

router = Router(tags=["friends"])


class Friend(Struct):
    name: str
    wins: int
    draws: int
    losses: int
    last: str
    next: str | None

    @staticmethod
    def of(friend: people.Friend) -> "Friend":
        score, next = friend.score, friend.next.id if friend.next else None
        return Friend(friend.last.name, score.wins, score.draws, score.losses, friend.last.id, next)


class Friends(Struct):
    friends: list[Friend]


class Declining(Body):
    block: StrictBool = False


class SeatAddress(Struct):
    url: str


class Key(Body):
    key: str


@router.get("/friends", response=Reply[Friends])
def list_friends(request: HttpRequest) -> Friends:
    """The people whom you last played from an invite, with your score against each."""
    player = viewer(request)
    return Friends([Friend.of(friend) for friend in people.friends_of(player)] if player else [])


@router.post("/games/{id}/again", response=Reply[Seated])
def play_again(request: HttpRequest, id: str) -> Seated:
    """Your next match with this one's opponent: reserved for them, unless it exists already."""
    return Seated.of(request, *reservations.play_again(request, id))


@router.post("/games/{id}/decline", response=Reply[State])
def decline_invite(request: HttpRequest, id: str, how: Declining = Declining()) -> State:  # noqa: B008
    """Decline a match that is reserved for you. `block` also stops its sender from asking."""
    return state_of(reservations.decline(known_actor(request), id, how.block), now())


@router.post("/games/{id}/seat", response=Reply[SeatAddress])
def send_seat(request: HttpRequest, id: str) -> SeatAddress:
    """A link that moves your opponent's seat, once. Asking again gives the same link."""
    return SeatAddress(seats.address_of(request, seats.issue(id, known_actor(request))))


@router.post("/games/{id}/seat/take", response=Reply[Seated])
def take_seat(request: HttpRequest, id: str, link: Key) -> Seated:
    """Use the `key` of such a link."""
    return Seated.of(request, *seats.take(request, id, link.key))


@router.post("/games/{id}/seat/back", response=Reply[Seated])
def take_seat_back(request: HttpRequest, id: str) -> Seated:
    """Take back a seat that a link has moved away from you."""
    return Seated.of(request, *seats.take_back(id, known_actor(request)))
