"""How much imports may store: for each player, and for each address, since guests cost nothing."""

import math

from django.db.models import Count, Sum
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.players.models import Player
from games.records.models import Notes

MOST_HELD_GAMES = 20_000
MOST_HELD_MEGABYTES = 20
KILOBYTE = 1024
STORED_BY_ADDRESS = RateLimit(50_000, 24 * 60, _("kilobytes of imported games"))


class Quota:
    """The room left for one import. Simultaneous imports do not count each other's games."""

    def __init__(self, request: HttpRequest, owner: Player) -> None:
        held = Notes.objects.filter(match__host=owner).aggregate(
            games=Count("*"), bytes=Sum("size", default=0)
        )
        self._request = request
        self._games_left = MOST_HELD_GAMES - held["games"]
        self._bytes_left = MOST_HELD_MEGABYTES * KILOBYTE**2 - held["bytes"]

    def spend(self, size: int) -> None:
        """Charge for one new game of this many bytes, or refuse it."""
        if self._games_left < 1 or self._bytes_left < size:
            message = _(
                "A player can keep %(games)d imported games, of %(megabytes)d MB in all. "
                "Delete some of yours to make room."
            )
            raise Refusal(
                "quota", message, 413, games=MOST_HELD_GAMES, megabytes=MOST_HELD_MEGABYTES
            )
        # Rounding up charges a short game for its row and its index entries.
        STORED_BY_ADDRESS.spend(self._request, cost=math.ceil(size / KILOBYTE))
        self._games_left -= 1
        self._bytes_left -= size
