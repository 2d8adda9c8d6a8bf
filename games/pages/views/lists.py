"""The home page, and the pages that list matches."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches import lists
from games.players.credentials import viewer


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    page = lists.page_of(lists.own(player), request.GET.get("cursor")) if player else None
    return render(request, "pages/my_games.html", {"page": page})


@require_safe
def recent_games(request: HttpRequest) -> HttpResponse:
    page = lists.page_of(lists.recent(), request.GET.get("cursor"))
    return render(request, "pages/recent_games.html", {"page": page})
