"""The API of seeks, challenges and blocks."""

from django.http import HttpRequest
from django.views.decorators.cache import never_cache
from msgspec import Struct
from ninja import Router
from ninja.decorators import decorate_view

from games.core.api import Reply
from games.lobby import challenges, seeks
from games.lobby.models import Fate, Seek
from games.lobby.seeks import SeekTerms
from games.matches.terms import TimeControl
from games.players.credentials import known_actor, viewer

router = Router(tags=["lobby"])


class ChallengeTerms(SeekTerms):
    player: str


class OwnSeek(Struct):
    id: str
    status: Fate
    game: str | None
    token: str | None


class OpenSeek(Struct):
    number: int
    name: str
    rating: int | None
    provisional: bool
    rules: str
    clock: TimeControl | None
    rated: bool


class OpenSeeks(Struct):
    seeks: list[OpenSeek]


class Accepted(Struct):
    game: str
    token: str | None


class Blocked(Struct):
    number: int
    name: str


class Blocks(Struct):
    blocks: list[Blocked]


def _own(seek: Seek, token: str | None = None) -> OwnSeek:
    return OwnSeek(seek.key, Fate(seek.fate), seek.game_id, token)


def _open(found: list[Seek]) -> OpenSeeks:
    def shown(seek: Seek) -> OpenSeek:
        rating = seek.rating if seek.player.is_member else None
        terms = seek.rules, seek.control, seek.rated
        return OpenSeek(seek.number, seek.player.name, rating, seek.is_provisional, *terms)

    return OpenSeeks([shown(seek) for seek in found])


@router.post("/seeks", response=Reply[OwnSeek])
def make_seek(request: HttpRequest, terms: SeekTerms = SeekTerms()) -> OwnSeek:  # noqa: B008
    """Ask for an opponent on these terms. Then poll the seek until it has a `game`."""
    return _own(*seeks.make(request, terms))


@router.get("/seeks", response=Reply[OpenSeeks])
def list_seeks(request: HttpRequest) -> OpenSeeks:
    """Other players' open seeks, oldest first."""
    return _open(seeks.listed_for(viewer(request)))


@router.get("/seeks/{id}", response=Reply[OwnSeek])
@decorate_view(never_cache)
def poll_seek(request: HttpRequest, id: str) -> OwnSeek:
    """Your seek or challenge, which ends unless you ask for it at least every 15 seconds."""
    seek = seeks.own(request, id)
    seeks.keep_alive(seek)
    return _own(seek)


@router.delete("/seeks/{id}", response=Reply[OwnSeek])
def cancel_seek(request: HttpRequest, id: str) -> OwnSeek:
    """If it was paired first, the reply has its `game`."""
    return _own(seeks.cancel(request, id))


@router.post("/seeks/{number}/accept", response=Reply[Accepted])
def accept_seek(request: HttpRequest, number: int) -> Accepted:
    """Play whoever made an open seek, or a challenge to you. A repeat gets the same `game`."""
    return Accepted(*seeks.accept(request, number))


@router.post("/challenges", response=Reply[OwnSeek])
def make_challenge(request: HttpRequest, terms: ChallengeTerms) -> OwnSeek:
    """A seek that only the member named `player` can accept. Poll it as any other."""
    return _own(*challenges.make(request, terms.player, terms))


@router.get("/challenges", response=Reply[OpenSeeks])
def list_challenges(request: HttpRequest) -> OpenSeeks:
    """Those that wait for your answer, oldest first."""
    return _open(challenges.awaiting(viewer(request)))


@router.post("/challenges/{number}/decline", response=Reply[OpenSeeks])
def decline_challenge(request: HttpRequest, number: int) -> OpenSeeks:
    """The reply has the challenges that still wait."""
    challenges.decline(known_actor(request), number)
    return list_challenges(request)


@router.post("/challenges/{number}/block", response=Reply[Blocks])
def block_challenger(request: HttpRequest, number: int) -> Blocks:
    """Decline, and be neither challenged by its sender nor paired with them again."""
    challenges.block(known_actor(request), number)
    return list_blocks(request)


@router.get("/blocks", response=Reply[Blocks])
def list_blocks(request: HttpRequest) -> Blocks:
    """Whom you have blocked, latest first."""
    blocks = challenges.blocks_by(viewer(request))
    return Blocks([Blocked(block.pk, block.blocked.name) for block in blocks])


@router.delete("/blocks/{number}", response=Reply[Blocks])
def undo_block(request: HttpRequest, number: int) -> Blocks:
    """The reply has the blocks that are left."""
    challenges.unblock(known_actor(request), number)
    return list_blocks(request)
