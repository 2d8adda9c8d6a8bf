"""A site that has no Numba has no computer. Its pages offer none, and it refuses in words."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.players.models import Player


def absent() -> Refusal:
    return Refusal("no_computer", _("This site has no computer player."))


def require_computer(**_signal: object) -> None:
    if not settings.HAS_COMPUTER:
        raise absent()


def forbid_rematch(opponent: int, **_signal: object) -> None:
    """A site may hold matches against the computer from another machine."""
    if not settings.HAS_COMPUTER and Player.objects.get(pk=opponent).computer_level:
        raise absent()


def for_templates(request: HttpRequest) -> dict[str, bool]:
    return {"has_computer": settings.HAS_COMPUTER}
