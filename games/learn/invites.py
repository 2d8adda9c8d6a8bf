"""The invite that a newcomer left in order to learn, so that they can be led back to it.

A cookie holds it, since they may come by any link, and go between the lessons and the rules.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from games.matches.models import Match, could_be_an_id
from games.matches.terms import Status
from games.players.names import chosen_name

COOKIE = "invite"
REMEMBERED_FOR = timedelta(hours=2)


@dataclass(frozen=True)
class Invite:
    path: str
    host_name: str


def remember_invite(response: HttpResponse, id: str) -> None:
    response.set_cookie(COOKIE, id, REMEMBERED_FOR, httponly=True, samesite="Lax")


def open_invite(request: HttpRequest) -> Invite | None:
    """The invite that this browser saw last, while it still has a free seat."""
    id = request.COOKIES.get(COOKIE, "")
    if not could_be_an_id(id):
        return None
    match = Match.objects.filter(id=id, status=Status.WAITING).select_related("host").first()
    return Invite(match.get_absolute_url(), chosen_name(match.host)) if match else None
