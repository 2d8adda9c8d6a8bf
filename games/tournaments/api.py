"""The API of tournaments."""

from django.http import HttpRequest
from django.urls import reverse
from msgspec import Struct
from ninja import Router
from pydantic import StrictBool

from games.core.api import Body, Reply
from games.core.links import link_to
from games.players.credentials import viewer
from games.tournaments import actions
from games.tournaments.overview import Glance, Overview, glance, overview

router = Router(tags=["tournaments"])


class Admitted(Struct):
    id: str
    url: str
    token: str | None


class Joining(Body):
    name: str = ""


class Removal(Body):
    name: str


class Entries(Body):
    open: StrictBool


def _admitted(request: HttpRequest, id: str, token: str | None) -> Admitted:
    return Admitted(id, link_to(request, reverse("tournament", args=[id])), token)


@router.post("/tournaments", response={201: Reply[Admitted]})
def create_tournament(request: HttpRequest, plan: actions.Plan) -> Admitted:
    """Its host plays only if they join."""
    tournament, token = actions.create(request, plan)
    return _admitted(request, tournament.id, token)


@router.get("/tournaments/{id}", response=Reply[Overview])
def get_tournament(request: HttpRequest, id: str) -> Overview:
    """Its terms, rounds and standings, and your place in it."""
    return overview(id, viewer(request))


@router.get("/tournaments/{id}/me", response=Reply[Glance])
def glance_at_tournament(request: HttpRequest, id: str) -> Glance:
    """For polling: your game, and a version that grows with every change."""
    return glance(id, viewer(request))


@router.post("/tournaments/{id}/join", response=Reply[Admitted])
def join_tournament(request: HttpRequest, id: str, joining: Joining = Joining()) -> Admitted:  # noqa: B008
    """Enter, or come back after an absence or a withdrawal."""
    return _admitted(request, id, actions.join(request, id, joining.name))


@router.post("/tournaments/{id}/withdraw", response=Reply[Overview])
def withdraw_from_tournament(request: HttpRequest, id: str) -> Overview:
    """A game in play is forfeited."""
    actions.withdraw(request, id)
    return get_tournament(request, id)


@router.post("/tournaments/{id}/start", response=Reply[Overview])
def start_round(request: HttpRequest, id: str) -> Overview:
    """For the host: start the first round, or the next."""
    actions.start(request, id)
    return get_tournament(request, id)


@router.post("/tournaments/{id}/remove", response=Reply[Overview])
def remove_player(request: HttpRequest, id: str, removal: Removal) -> Overview:
    """For the host. The player forfeits a game in play, and cannot join again."""
    actions.remove(request, id, removal.name)
    return get_tournament(request, id)


@router.post("/tournaments/{id}/entries", response=Reply[Overview])
def open_or_close_entries(request: HttpRequest, id: str, entries: Entries) -> Overview:
    """For the host. While they are closed, only those who have entered can join again."""
    actions.set_entries_open(request, id, entries.open)
    return get_tournament(request, id)


@router.post("/tournaments/{id}/finish", response=Reply[Overview])
def finish_tournament(request: HttpRequest, id: str) -> Overview:
    """For the host: end it now. Games in play are void, and so is their round's bye."""
    actions.finish(request, id)
    return get_tournament(request, id)
