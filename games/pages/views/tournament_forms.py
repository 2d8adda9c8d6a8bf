"""The buttons of a tournament's page. They are plain forms, which work before any script has."""

from collections.abc import Callable

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.codes.api import Code
from games.rate_limits import RateLimit
from games.refusal import Refusal
from games.tournaments import actions
from games.tournaments.entries import require_not_over
from games.tournaments.models import Tournament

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
