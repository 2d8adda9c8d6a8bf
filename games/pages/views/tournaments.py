"""The pages of tournaments: making one, following one, and its wall of boards."""

from datetime import datetime
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.links import link_to, links_are_local
from games.matches.models import datetime_of
from games.pages.qr import qr_code
from games.pages.tournaments import tables, words
from games.pages.tournaments.form import USUAL, NewTournamentForm
from games.players.credentials import viewer
from games.players.models import Player
from games.refusal import Refusal
from games.tournaments import actions
from games.tournaments.overview import Overview, overview
from games.tournaments.people import tournaments_of
from games.tournaments.terms import MOST_PLAYERS, State, System

MOST_LISTED = 50
ROWS_A_PAGE = 50
"""Every open page is drawn again after each result, so it must stay cheap in a big field."""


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
        "place": words.place(seen),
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
        "outcome": words.place(seen).headline if words.is_over(seen) and seen.rounds else "",
        "is_cut_short": words.is_cut_short(seen),
        "rows": tables.standings(seen),
        "boards": seen.rounds[-1] if seen.rounds else [],
    }
    return render(request, "tournaments/wall.html", context)


def _heading(request: HttpRequest, seen: Overview) -> dict[str, Any]:
    link = link_to(request, reverse("tournament", args=[seen.id]))
    return {
        "tournament": seen,
        "stage": words.stage(seen),
        "terms": words.terms(seen),
        "is_over": words.is_over(seen),
        "is_in_play": words.is_in_play(seen),
        "next_round_at": seen.next_round_at and datetime.fromisoformat(seen.next_round_at),
        "link": link,
        "qr": qr_code(link),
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
