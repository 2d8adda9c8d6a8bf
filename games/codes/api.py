"""The API of an invite's code."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from ninja import Router

from games.api import replies
from games.codes.short_codes import LASTS, code_for
from games.links import link_to
from games.matches.models import Match
from games.matches.terms import Status
from games.players.credentials import known_actor
from games.refusal import Refusal

router = Router(tags=["matches"])


class Code(Struct):
    code: str
    expires_in: int
    """Seconds."""
    url: str
    """Where to type it."""

    @staticmethod
    def of(request: HttpRequest, path: str) -> "Code":
        return Code(code_for(path), int(LASTS.total_seconds()), link_to(request, reverse("home")))


@router.post("/games/{id}/code", **replies(Code))
def invite_code(request: HttpRequest, id: str) -> Code:
    """A short code that opens your invite from the home page. Asking again renews it."""
    player, match = known_actor(request), Match.find(id)
    if player is None or player.pk not in (match.host_id, match.south_id, match.north_id):
        raise Refusal("forbidden", _("Only an invite's host or player can get its code."), 403)
    if match.status != Status.WAITING:
        raise Refusal("not_waiting", _("This invite is no longer waiting for a player."))
    return Code.of(request, match.get_absolute_url())
