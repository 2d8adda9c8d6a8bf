"""The pages of tournaments: making one, following one, and its wall of boards."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.core.links import link_to, links_are_local
from games.core.qr import qr_code
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.core.short_codes import Code
from games.matches.models import datetime_of
from games.players.credentials import viewer
from games.players.models import Player
from games.tournaments import actions, tables, wording
from games.tournaments.entries import require_not_over
from games.tournaments.forms import USUAL, NewTournamentForm
from games.tournaments.models import Tournament
from games.tournaments.overview import Overview, overview
from games.tournaments.people import tournaments_of
from games.tournaments.terms import MOST_PLAYERS, State, System

MOST_LISTED = 50
ROWS_A_PAGE = 50
"""Every open page is drawn again after each result, so it must stay cheap in a big field."""
_qr_code = lru_cache(maxsize=64)(qr_code)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def tournaments_page(request: HttpRequest) -> HttpResponse:
    form, fault, status = NewTournamentForm(initial=USUAL), "", 200
    if request.method == "POST":
        form = NewTournamentForm(request.POST)
        try:
            tournament, _token = actions.create(request, form.plan())
            return redirect(tournament)
        except Refusal as refusal:
            fault, status = refusal.explanation().message, refusal.status
    player = viewer(request)
    context = {
        "form": form,
        "fault": fault,
        "yours": _listed_for(player) if player else [],
        "most_in_round_robin": MOST_PLAYERS[System.ROUND_ROBIN],
    }
    return render(request, "tournaments/new.html", context, status=status)


@require_safe
@never_cache
def tournament_page(request: HttpRequest, id: str) -> HttpResponse:
    seen = overview(id, viewer(request))
    standings = tables.standings(seen)
    shown = Paginator(standings, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        **_heading(request, seen),
        **_round(request, seen),
        "place": wording.place(seen),
        "standings": shown,
        "rows": [*shown, *(row for row in standings if row.is_you and row not in shown)],
        "removable": _removable(seen),
        "leads_with_invite": seen.you and seen.you.is_host and not seen.rounds,
        "picture": link_to(request, static("img/icon-512.png")),
        "link_is_local": links_are_local(request),
    }
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
def wall_page(request: HttpRequest, id: str) -> HttpResponse:
    seen = overview(id, None)
    context = {
        **_heading(request, seen),
        "outcome": wording.place(seen).headline if wording.is_over(seen) and seen.rounds else "",
        "is_cut_short": wording.is_cut_short(seen),
        "rows": tables.standings(seen),
        "boards": seen.rounds[-1] if seen.rounds else [],
    }
    return render(request, "tournaments/wall.html", context)


def _heading(request: HttpRequest, seen: Overview) -> dict[str, Any]:
    link = link_to(request, reverse("tournament", args=[seen.id]))
    return {
        "tournament": seen,
        "stage": wording.stage(seen),
        "terms": wording.terms(seen),
        "is_over": wording.is_over(seen),
        "is_in_play": wording.is_in_play(seen),
        "next_round_at": seen.next_round_at and datetime.fromisoformat(seen.next_round_at),
        "link": link,
        "qr": _qr_code(link),
    }


def _round(request: HttpRequest, seen: Overview) -> dict[str, Any]:
    """The one that the query asks for, or else the latest."""
    if not seen.rounds:
        return {}
    round = Paginator(seen.rounds, 1).get_page(request.GET.get("round", len(seen.rounds)))
    pairings = Paginator(tables.pairings(round[0], seen.bye_points), ROWS_A_PAGE)
    return {"round": round, "pairings": pairings.get_page(request.GET.get("boards"))}


def _removable(seen: Overview) -> list[str]:
    if not (seen.you and seen.you.is_host):
        return []
    names = (one.name for one in seen.standings if one.state is not State.REMOVED)
    return sorted(names, key=str.casefold)


def _listed_for(player: Player) -> list[dict[str, Any]]:
    theirs = tournaments_of(player).order_by("-created_at")
    return [
        {"tournament": one, "when": datetime_of(one.starts_at or one.created_at)}
        for one in theirs[:MOST_LISTED]
    ]


CODES = RateLimit(300, 10, _("requests for a code"))


@require_POST
def join(request: HttpRequest, id: str) -> HttpResponse:
    return _attempt(actions.join, request, id, request.POST.get("name", ""))


@require_POST
def withdraw(request: HttpRequest, id: str) -> HttpResponse:
    return _attempt(actions.withdraw, request, id)


@require_POST
def start(request: HttpRequest, id: str) -> HttpResponse:
    return _attempt(actions.start, request, id)


@require_POST
def remove(request: HttpRequest, id: str) -> HttpResponse:
    return _attempt(actions.remove, request, id, request.POST.get("name", ""))


@require_POST
def entries(request: HttpRequest, id: str) -> HttpResponse:
    return _attempt(actions.set_entries_open, request, id, "open" in request.POST)


@require_POST
def finish(request: HttpRequest, id: str) -> HttpResponse:
    return _attempt(actions.finish, request, id)


@require_POST
def code(request: HttpRequest, id: str) -> HttpResponse:
    """For anyone who has the link, since the projector's computer may not be the host's."""
    try:
        CODES.spend(request)
        tournament = Tournament.find(id)
        require_not_over(tournament)
    except Refusal as refusal:
        return JsonResponse(msgspec.to_builtins(refusal.explanation()), status=refusal.status)
    return JsonResponse(msgspec.to_builtins(Code.of(request, tournament.get_absolute_url())))


def _attempt(
    action: Callable[..., object], request: HttpRequest, id: str, *details: object
) -> HttpResponse:
    Tournament.find(id)
    try:
        action(request, id, *details)
    except Refusal as refusal:
        messages.warning(request, refusal.explanation().message)
    return redirect("tournament", id)
