"""Which matches a list may show, and its pages, newest first."""

import re
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.matches.models import Match, now
from games.matches.terms import MINUTE, Origin, Status
from games.players.models import Player
from games.refusal import Refusal

PAGE_SIZE = 20
LIVE_FOR = 10 * MINUTE


@dataclass(frozen=True)
class Page:
    matches: list[Match]
    next: str | None


def _seating(player: Player) -> Q:
    return Q(south=player) | Q(north=player)


def _public() -> Q:
    return Q(private=False) & ~Q(origin=Origin.ONE_DEVICE)


def live() -> QuerySet[Match]:
    return Match.objects.filter(_public(), status=Status.PLAYING, moved_at__gt=now() - LIVE_FOR)


def recent() -> QuerySet[Match]:
    return Match.objects.filter(_public(), status=Status.FINISHED)


def played_by(name: str, statuses: list[Status], viewer: Player | None) -> QuerySet[Match]:
    players = Player.objects.filter(name=name)
    visible = _public() | _seating(viewer) if viewer else _public()
    return Match.objects.filter(
        Q(south__in=players) | Q(north__in=players), visible, status__in=statuses
    )


def own(player: Player) -> QuerySet[Match]:
    """Invites and private matches included."""
    return Match.objects.filter(_seating(player) | Q(host=player)).exclude(status=Status.ABORTED)


def unfinished(player: Player) -> QuerySet[Match]:
    return own(player).exclude(status=Status.FINISHED)


def page_of(matches: QuerySet[Match], cursor: str | None, size: int = PAGE_SIZE) -> Page:
    if cursor:
        place = re.fullmatch(r"([0-9]{1,15})-([0-9A-Za-z]+)", cursor)
        if place is None:
            raise Refusal("bad_cursor", _("That is not a page of this list."), 422)
        moment, id = int(place[1]), place[2]
        matches = matches.filter(started_at__lte=moment).exclude(started_at=moment, id__gte=id)
    found = list(
        matches.select_related("south", "north").order_by("-started_at", "-id")[: size + 1]
    )
    if len(found) <= size:
        return Page(found, None)
    last = found[size - 1]
    return Page(found[:size], f"{last.started_at}-{last.id}")
