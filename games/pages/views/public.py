"""Everybody's public matches that have ended."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches import lists
from games.pages.summaries import summaries
from games.players.credentials import viewer


@require_safe
@never_cache
def recent_games(request: HttpRequest) -> HttpResponse:
    page = lists.page_of(lists.recent(), request.GET.get("cursor"))
    context = {"matches": summaries(page.matches, viewer(request)), "next": page.next}
    return render(request, "pages/recent_games.html", context)
