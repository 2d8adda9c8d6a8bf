"""A player's history: "My games", a member's profile, and the export of each."""

from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.refusal import Refusal
from games.matches import lists
from games.matches.filters import Filters
from games.matches.history import STARTED, History, scores_against
from games.matches.terms import Status
from games.pages.figures import figures
from games.pages.summaries import summaries
from games.pages.time_zones import time_zone_of
from games.players.credentials import viewer
from games.players.models import Player
from games.ratings.careers import careers_of
from games.records.export import ogn_response
from games.watch.cards import playing_now


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    history = _history(request, player, player)
    context = {
        "player": player,
        "figures": figures(history),
        "export": reverse("export_my_games"),
    }
    return _page(request, "pages/my_games.html", history, (Status.WAITING, *STARTED), context)


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    member, visitor = _member(name), viewer(request)
    history = _history(request, member, visitor)
    context: dict[str, Any] = {
        "member": member,
        "visitor": visitor,
        "playing_now": playing_now(member),
        "careers": careers_of(member, visitor),
        "figures": figures(history),
        "export": reverse("export_profile", args=[member.name]),
    }
    if visitor and visitor != member:
        context["score"] = scores_against(visitor, [member.pk])[member.pk]
    return _page(request, "pages/profile.html", history, STARTED, context)


@require_safe
def export_my_games(request: HttpRequest) -> StreamingHttpResponse:
    player = viewer(request)
    return _export(request, _history(request, player, player), "my-games")


@require_safe
def export_profile(request: HttpRequest, name: str) -> StreamingHttpResponse:
    member = _member(name)
    return _export(request, _history(request, member, viewer(request)), member.name)


def _export(request: HttpRequest, history: History, filename: str) -> StreamingHttpResponse:
    return ogn_response(history.querysets(Filters(request.GET).checked()), filename)


def _history(request: HttpRequest, player: Player | None, visitor: Player | None) -> History:
    return History([player.pk] if player else [], visitor, time_zone_of(request))


def _member(name: str) -> Player:
    if member := Player.objects.member_named(name):
        return member
    raise Refusal("not_found", _("No member has that name. Guests have no profile."), 404)


def _page(
    request: HttpRequest,
    template: str,
    history: History,
    statuses: tuple[Status, ...],
    context: dict[str, Any],
) -> HttpResponse:
    filters = Filters(request.GET)
    context["filters"] = filters
    if not filters.is_valid():
        return render(request, template, context, status=422)
    page = lists.page_of(history.querysets(filters, statuses), request.GET.get("cursor"))
    context |= {"matches": summaries(page.matches, history.viewer), "next": page.next}
    return render(request, template, context)
