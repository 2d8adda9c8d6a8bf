"""The home page, and the pages that list matches."""

from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.rows import from_row
from games.live.state import state_of
from games.matches import lists
from games.matches.models import Match, now
from games.pages.forms import NewMatchForm
from games.pages.summaries import summary
from games.players.credentials import viewer

ON_THE_HOME_PAGE = 6


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    unfinished = lists.page_of(lists.unfinished(player), None).matches if player else []
    yours = sorted(
        (summary(row, player) for row in unfinished), key=lambda s: not s.waits_for_viewer
    )
    recent = lists.page_of(lists.recent(), None, ON_THE_HOME_PAGE).matches
    context = {
        "form": NewMatchForm.remembered(request),
        "yours": yours[:ON_THE_HOME_PAGE],
        "live": _live(),
        "recent": [summary(row, player) for row in recent],
    }
    return render(request, "pages/home.html", context)


@require_safe
@never_cache
def live_games(request: HttpRequest) -> HttpResponse:
    """The home page's live boards alone, which it asks for again now and then."""
    return render(request, "lists/live.html", {"live": _live()})


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    matches = lists.own(player) if player else Match.objects.none()
    return render(request, "pages/my_games.html", _page(request, matches))


@require_safe
@never_cache
def recent_games(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/recent_games.html", _page(request, lists.recent()))


def _page(request: HttpRequest, matches: QuerySet[Match]) -> dict[str, Any]:
    player, page = viewer(request), lists.page_of(matches, request.GET.get("cursor"))
    return {"matches": [summary(row, player) for row in page.matches], "next": page.next}


def _live() -> list[dict[str, Any]]:
    return [
        {
            "match": summary(row, None),
            "state": msgspec.json.encode(state_of(from_row(row), now())).decode(),
        }
        for row in lists.page_of(lists.live(), None, ON_THE_HOME_PAGE).matches
    ]
