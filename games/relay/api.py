"""The API of relayed games. Their moves and takebacks go over the match's socket."""

from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from ninja import Router
from pydantic import Field, StrictBool

from engine.rules import MOST_PLIES
from games.core.api import Body, Reply
from games.core.rate_limits import RateLimit
from games.live.api import Seated
from games.live.state import State, state_of
from games.matches.models import now
from games.players.credentials import known_actor, viewer
from games.players.models import Player
from games.relay import appointments, commentary, messages, roles, scoring
from games.relay.messages import Commentary
from games.relay.scoring import Billing, Ending, RelayTerms

router = Router(tags=["relays"])

CHANGES = RateLimit(240, 2, _("changes to a relayed game"), per_address=False)


class OnPosition(Body):
    moves: Annotated[str, Field(max_length=MOST_PLIES, pattern=r"^[A-Fa-f]*$")]


class Marks(OnPosition):
    pits: Annotated[str, Field(pattern=r"^[A-Fa-f]{0,12}$")]


class NewRemark(OnPosition):
    text: str
    ref: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,32}$")] = ""


class Withdrawal(Body):
    remark: Annotated[int, Field(ge=0, lt=2**63)]


class Switch(Body):
    on: StrictBool


class Key(Body):
    key: str


class CommentatorsLink(Struct):
    url: str | None


class Appointed(Struct):
    token: str | None


def _changer(request: HttpRequest, id: str) -> Player:
    """The scorer or the commentator. Each change is sent to a whole crowd, so it is counted."""
    player = roles.require_voice(roles.find(id), known_actor(request))
    CHANGES.spend(request, str(player.pk))
    return player


@router.post("/relays", response={201: Reply[Seated]})
def start_relay(request: HttpRequest, terms: RelayTerms) -> Seated:
    """Start relaying a game from a real board, as its scorer. Only a member can list one."""
    return Seated.of(request, *scoring.start(request, terms))


@router.post("/games/{id}/names", response=Reply[State])
def correct_names(request: HttpRequest, id: str, billing: Billing) -> State:
    """Correct the players' names and the event."""
    return state_of(scoring.rebill(id, _changer(request, id), billing), now())


@router.post("/games/{id}/result", response=Reply[State])
def record_result(request: HttpRequest, id: str, ending: Ending) -> State:
    """Record a result that the board does not show. A takeback undoes it."""
    return state_of(scoring.record_result(id, _changer(request, id), ending), now())


@router.post("/games/{id}/engine", response=Reply[Commentary])
def show_engine(request: HttpRequest, id: str, switch: Switch) -> Commentary:
    """Turn the engine's view of who stands better on or off, for everyone."""
    return scoring.show_engine(id, _changer(request, id), switch.on)


@router.get("/games/{id}/commentary", response=Reply[Commentary])
def read_commentary(request: HttpRequest, id: str) -> Commentary:
    """Every note. One belongs to the game if the game's moves begin with its own."""
    viewer(request)
    return messages.whole(roles.find(id))


@router.post("/games/{id}/marks", response=Reply[Commentary])
def mark_pits(request: HttpRequest, id: str, marks: Marks) -> Commentary:
    """Replace the marks on the position that `moves` lead to."""
    return commentary.mark(id, _changer(request, id), marks.moves, marks.pits)


@router.post("/games/{id}/remarks", response=Reply[Commentary])
def add_remark(request: HttpRequest, id: str, remark: NewRemark) -> Commentary:
    """Remark on the position that `moves` lead to. With a `ref`, it can safely be sent again."""
    return commentary.remark(id, _changer(request, id), remark.moves, remark.text, remark.ref)


@router.post("/games/{id}/remarks/withdraw", response=Reply[Commentary])
def withdraw_remark(request: HttpRequest, id: str, withdrawal: Withdrawal) -> Commentary:
    """Delete a remark."""
    return commentary.withdraw(id, _changer(request, id), withdrawal.remark)


@router.post("/games/{id}/commentator/link", response=Reply[CommentatorsLink])
def make_commentators_link(request: HttpRequest, id: str) -> CommentatorsLink:
    """The link that appoints a commentator. Asking again gives the same one."""
    appointments.issue(id, _changer(request, id))
    return CommentatorsLink(appointments.open_link(request, roles.find(id)))


@router.post("/games/{id}/commentator/revoke", response=Reply[CommentatorsLink])
def revoke_commentator(request: HttpRequest, id: str) -> CommentatorsLink:
    """End the link, or the appointment that it made."""
    appointments.revoke(id, _changer(request, id))
    return CommentatorsLink(None)


@router.post("/games/{id}/commentator/accept", response=Reply[Appointed])
def become_commentator(request: HttpRequest, id: str, link: Key) -> Appointed:
    """Use the `key` in a commentator's link."""
    return Appointed(appointments.accept(request, id, link.key))
