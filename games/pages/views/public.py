"""Everybody's public matches: those in play, on small boards, and those that have ended."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.rows import from_row
from games.live.state import state_of
from games.lobby import watching
from games.matches import lists
from games.matches.models import Match, now
from games.pages.summaries import summaries, summary
from games.players.credentials import viewer

LIVE_BOARDS = 6


@require_safe
@never_cache
def recent_games(request: HttpRequest) -> HttpResponse:
    cursor = request.GET.get("cursor")
    page = lists.page_of(lists.recent(), cursor)
    context = {
        "live": [] if cursor else _tiles(_newest_live()),
        "matches": summaries(page.matches, viewer(request)),
        "next": page.next,
    }
    return render(request, "pages/recent_games.html", context)


@require_safe
@never_cache
def live_games(request: HttpRequest) -> HttpResponse:
    """The live boards alone, which a page fetches when a match starts or ends."""
    return render(request, "pages/lists/live.html", {"live": _tiles(_newest_live())})


@require_safe
@never_cache
def best_live_game(request: HttpRequest) -> HttpResponse:
    """One board or none, which the home page fetches if the screen has room for it."""
    id = watching.best_for(viewer(request), request.GET.get("current", ""))
    return render(request, "pages/home/best.html", {"live": _tiles([Match.find(id)] if id else [])})


def _newest_live() -> list[Match]:
    return lists.page_of(lists.live(), None, LIVE_BOARDS).matches


def _tiles(matches: Iterable[Match]) -> list[dict[str, Any]]:
    return [
        {
            "match": summary(row, None),
            "state": msgspec.json.encode(state_of(from_row(row), now())).decode(),
        }
        for row in matches
    ]
