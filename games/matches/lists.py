"""Which matches a list may show, and its pages, newest first.

A list is the union of a few querysets, each of which an index holds in order. Joined by OR they
would be sorted whole for every page, so a page takes the first rows of each and merges those.
"""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from engine.position import Side
from games.core.refusal import Refusal
from games.core.statements import Blank, composed_once
from games.matches.indexes import HOST_HAS_NO_SEAT, PUBLIC_FINISHED, PUBLIC_IN_PLAY, REMATCH_OFFERED
from games.matches.models import ACTIVITY_STEP, Match, matches_in, now, with_players
from games.matches.terms import MINUTE, Millis, Status
from games.players.models import Player

PAGE_SIZE = 20
MOST_OPEN = 100
LIVE_FOR = 10 * MINUTE

Querysets = Sequence[QuerySet[Match]]
Listed = Querysets | QuerySet[Match]
_NEWEST_FIRST = ("-started_at", "-id")


@dataclass(frozen=True)
class Page:
    matches: list[Match]
    next: str | None


def live() -> Querysets:
    """Matches moved in lately. The index skips abandoned ones, which stay in play for ever."""
    since = now() - LIVE_FOR
    active = Match.objects.filter(PUBLIC_IN_PLAY, active_at__gt=since - ACTIVITY_STEP)
    return [active.filter(moved_at__gt=since)]


def recent() -> Querysets:
    return [Match.objects.filter(PUBLIC_FINISHED)]


def hosted_by(player: Player) -> QuerySet[Match]:
    """The matches that a player hosts without a seat: imports, and invites for others."""
    return Match.objects.filter(HOST_HAS_NO_SEAT, host=player)


def unfinished(player: Player) -> QuerySet[Match]:
    """Invites included: the player's own, and those that are reserved for them."""
    return Match.objects.filter(_unfinished(player.pk))


def open_to(player: Player, ended_since: Millis) -> list[Match]:
    """Their unfinished matches, and those in which they are offered a rematch. Newest first."""
    return matches_in(_open_to(player.pk, ended_since))


@composed_once
def _open_to(player: Blank, ended_since: Blank) -> QuerySet[Match, Any]:
    offered = REMATCH_OFFERED & ~Q(ended_at__lt=ended_since)
    matches = Match.objects.filter(
        _unfinished(player)
        | Q(offered, south=player, offer_by=Side.NORTH)
        | Q(offered, north=player, offer_by=Side.SOUTH)
    )
    # Ids are quicker to sort than whole rows.
    newest = matches.order_by(*_NEWEST_FIRST).values("id")[:MOST_OPEN]
    return with_players(Match.objects.filter(id__in=newest).order_by(*_NEWEST_FIRST))


def _unfinished(player: int | Blank) -> Q:
    """Each alternative has the status, so that each is a short range of one index."""
    is_open = Q(status__in=(Status.WAITING, Status.PLAYING))
    return (
        Q(is_open, south=player)
        | Q(is_open, north=player)
        | Q(is_open, HOST_HAS_NO_SEAT, host=player)
        | Q(reserved_for=player, status=Status.WAITING)
    )


def whole(querysets: Querysets) -> QuerySet[Match]:
    """The list as one queryset. Use it to count, and not to page through a long list."""
    return reduce(operator.or_, querysets, Match.objects.none())


def page_of(matches: Listed, cursor: str | None, size: int = PAGE_SIZE) -> Page:
    found = list(following(matches, cursor, size + 1))
    return Page(found[:size], cursor_at(found[size - 1]) if len(found) > size else None)


def following(matches: Listed, cursor: str | None, count: int) -> QuerySet[Match]:
    """The next `count` matches after a cursor, with their players."""
    querysets = [matches] if isinstance(matches, QuerySet) else matches
    if cursor:
        moment, id = _place_of(cursor)
        querysets = [
            queryset.filter(started_at__lte=moment).exclude(started_at=moment, id__gte=id)
            for queryset in querysets
        ]
    heads = [queryset.order_by(*_NEWEST_FIRST).values_list("id")[:count] for queryset in querysets]
    # The database merges them, since its order of ids need not be Python's.
    rows = Match.objects.filter(id__in={id for head in heads for (id,) in head})
    return rows.select_related("south", "north", "reserved_for").order_by(*_NEWEST_FIRST)[:count]


def cursor_at(match: Match) -> str:
    return f"{match.started_at}-{match.id}"


def _place_of(cursor: str) -> tuple[int, str]:
    place = re.fullmatch(r"(-?[0-9]{1,15})-([0-9A-Za-z]+)", cursor)
    if place is None:
        raise Refusal("bad_cursor", _("That is not a page of this list."), 422)
    return int(place[1]), place[2]
