"""The API of making, joining, listing and looking at matches."""

from typing import Literal

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from ninja import Field, Query, Router, Schema

from games.core.api import Reply
from games.core.links import link_to
from games.core.refusal import Refusal
from games.core.short_codes import Code
from games.live import actions, chat, store, transitions
from games.live.actions import Terms
from games.live.match import LiveMatch, Person, Seat
from games.live.rows import from_row
from games.live.state import State, state_of
from games.matches import lists
from games.matches.filters import Filters
from games.matches.history import STARTED, History, players_called
from games.matches.models import Match, now
from games.matches.terms import Status
from games.players.credentials import known_actor, viewer

router = Router(tags=["matches"])


class Seated(Struct):
    id: str
    url: str
    seat: Seat | None
    token: str | None

    @staticmethod
    def of(
        request: HttpRequest, match: LiveMatch, person: Person, token: str | None = None
    ) -> "Seated":
        url = link_to(request, reverse("match", args=[match.id]))
        return Seated(match.id, url, match.seat_of(person.id), token)


class Wanted(Schema):
    status: Literal["playing", "finished"] | None = None
    player: str | None = None
    cursor: str | None = None
    opponent: str = ""
    result: str = Field("", description="win, draw or loss")
    rules: str = Field("", description="quick or abapa")
    clock: str = Field("", description="none, minutes, days, or a preset such as 3+2")
    since: str = Field("", description="The first day, in UTC, as 2026-03-06")
    until: str = Field("", description="The last day")


class Games(Struct):
    games: list[State]
    next: str | None


class ChatLines(Struct):
    lines: list[chat.Line]


@router.post("/games", response={201: Reply[Seated]})
def create_match(request: HttpRequest, terms: Terms = Terms()) -> Seated:  # noqa: B008
    """Make an invite, or with `"side": "both"` a match at one device."""
    return Seated.of(request, *actions.host(request, terms))


@router.get("/games", response=Reply[Games])
def list_matches(request: HttpRequest, wanted: Query[Wanted]) -> Games:
    """Newest first. Without `player`, `playing` means moved in within the last ten minutes."""
    asker, filters = viewer(request), Filters(wanted.dict()).checked()
    if wanted.player is not None:
        statuses = [Status(wanted.status)] if wanted.status else STARTED
        matches = History(players_called(wanted.player), asker).querysets(filters, statuses)
    elif filters.has_changed():
        message = _("Filters apply to one player's matches. Name them with “player”.")
        raise Refusal("bad_filter", message, 422)
    else:
        matches = lists.recent() if wanted.status == "finished" else lists.live()
    page = lists.page_of(matches, wanted.cursor)
    return Games([state_of(from_row(row), now()) for row in page.matches], page.next)


@router.get("/games/{id}", response=Reply[State])
def get_match(request: HttpRequest, id: str) -> State:
    """The same state that the socket sends."""
    viewer(request)  # Anyone may look, but a program should learn that its token is bad.
    return state_of(store.load(id), now())


@router.post("/games/{id}/join", response=Reply[Seated])
def join_match(request: HttpRequest, id: str) -> Seated:
    """Take the free seat. A player who is already seated keeps theirs."""
    return Seated.of(request, *actions.join(request, id))


@router.post("/games/{id}/unlist", response=Reply[State])
def unlist_match(request: HttpRequest, id: str) -> State:
    """Make an unrated match of yours private, in play or after it. Its link still works."""
    player = known_actor(request)
    asker = player.pk if player else None
    match = actions.act(store.load(id), lambda match, now: transitions.unlist(match, asker))
    return state_of(match, now())


@router.get("/games/{id}/chat", response=Reply[ChatLines])
def read_chat(request: HttpRequest, id: str) -> ChatLines:
    """The lines that you may read, oldest first."""
    match, reader = store.load(id), viewer(request)
    return ChatLines(chat.lines_for(match, match.seat_of(reader.pk if reader else None)))


@router.post("/games/{id}/code", response=Reply[Code])
def invite_code(request: HttpRequest, id: str) -> Code:
    """A short code that opens your invite, typed at /code. Asking again renews it."""
    player, match = known_actor(request), Match.find(id)
    if player is None or player.pk not in (match.host_id, match.south_id, match.north_id):
        raise Refusal("forbidden", _("Only an invite's host or player can get its code."), 403)
    if match.status != Status.WAITING:
        raise Refusal("not_waiting", _("This invite is no longer waiting for a player."))
    return Code.of(request, match.get_absolute_url())
