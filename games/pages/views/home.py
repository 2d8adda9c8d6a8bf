"""The home page, and the page of recent matches."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.forms import NewMatchForm
from games.live.rows import from_row
from games.live.state import state_of
from games.matches import lists
from games.matches.models import now
from games.pages.summaries import Summary, summaries, summary
from games.players.credentials import viewer
from games.players.models import Player

ON_THE_HOME_PAGE = 6
LEADING = 2
"""Any more matches at the top would push "Play a friend" off a phone's screen."""
MOST_UNFINISHED = 100


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    yours = _unfinished(player) if player else []
    waiting = [match for match in yours if match.waits_for_viewer]
    leading = waiting[:LEADING]
    recent = lists.page_of(lists.recent(), None, ON_THE_HOME_PAGE).matches
    context = {
        "form": NewMatchForm.remembered(request),
        "leading": leading,
        "more_waiting": len(waiting) - len(leading),
        "yours": yours[len(leading) : max(len(waiting), len(leading) + ON_THE_HOME_PAGE)],
        "live": _live(),
        "recent": summaries(recent, player),
    }
    return render(request, "pages/home.html", context)


@require_safe
@never_cache
def live_games(request: HttpRequest) -> HttpResponse:
    """The home page's live boards alone, which it fetches when a match starts or ends."""
    return render(request, "pages/lists/live.html", {"live": _live()})


@require_safe
@never_cache
def recent_games(request: HttpRequest) -> HttpResponse:
    page = lists.page_of(lists.recent(), request.GET.get("cursor"))
    context = {"matches": summaries(page.matches, viewer(request)), "next": page.next}
    return render(request, "pages/recent_games.html", context)


def _unfinished(player: Player) -> list[Summary]:
    """Those that wait for the player's move come first."""
    rows = lists.page_of(lists.unfinished(player), None, MOST_UNFINISHED).matches
    return sorted(summaries(rows, player), key=lambda s: not s.waits_for_viewer)


def _live() -> list[dict[str, Any]]:
    return [
        {
            "match": summary(row, None),
            "state": msgspec.json.encode(state_of(from_row(row), now())).decode(),
        }
        for row in lists.page_of(lists.live(), None, ON_THE_HOME_PAGE).matches
    ]
