"""Carries a new secret through a redirect, to the one page that shows it.

A page that answered the form itself would make another secret when it was reloaded.
"""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from games.players.models import Player
from games.players.replies import KEPT_FOR

COOKIE = "shown_once"


def redirect_with(request: HttpRequest, owner: Player, secret: str) -> HttpResponse:
    """Redirect to the same page. The secret goes in a cookie, since the server must not keep it."""
    response = HttpResponseRedirect(request.get_full_path())
    response.set_signed_cookie(
        COOKIE,
        secret,
        salt=_salt(request, owner),
        max_age=KEPT_FOR,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def secret_for(request: HttpRequest, owner: Player) -> str | None:
    return request.get_signed_cookie(COOKIE, None, _salt(request, owner), KEPT_FOR)


def render_once(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    response = render(request, template, context)
    if COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, request.path)
    return response


def _salt(request: HttpRequest, owner: Player) -> str:
    return f"{request.path} {owner.pk}"
