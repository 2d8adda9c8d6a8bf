"""The big screen: a match's board alone, for a projector, a stream or another site's page.

Any site may frame it. That is safe because it and its socket know nobody and change nothing.
"""

import re
from typing import Any

from csp.decorators import csp_replace
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from msgspec import to_builtins

from games.core.refusal import Refusal, require_valid
from games.live.rows import from_row
from games.live.state import state_of
from games.matches.models import Match, now

_ADDRESSES = re.compile(r"(/ws)?/games/[^/]+/board/?")
_CREDENTIALS = (b"cookie", b"authorization")


def without_credentials(scope: Any) -> Any:
    """The ASGI scope of the page or its socket loses them, so that no middleware can read one."""
    if not _ADDRESSES.fullmatch(scope.get("path", "")):
        return scope
    return scope | {"headers": [one for one in scope["headers"] if one[0] not in _CREDENTIALS]}


class Look(forms.Form):
    """The address chooses these, since streaming software has no settings to ask."""

    ground = forms.ChoiceField(
        choices=[(name, name) for name in ("light", "dark", "transparent")], required=False
    )
    lang = forms.ChoiceField(choices=settings.LANGUAGES, required=False)


@csrf_exempt
@require_safe
@never_cache
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # type: ignore[arg-type]
def screen_page(request: HttpRequest, id: str) -> HttpResponse:
    look = Look(request.GET)
    look.is_valid()
    if language := look.cleaned_data.get("lang"):
        translation.activate(language)
    context, status = {"ground": look.cleaned_data.get("ground")}, 200
    try:
        require_valid(look, labelled=False)
        context["match"] = to_builtins(state_of(from_row(_latest_rematch(id)), now()))
    except Refusal as refusal:
        # The site's own page of refusal cannot be framed, and would show as a browser's error.
        context["refusal"], status = refusal.explanation(), refusal.status
    return render(request, "watch/screen.html", context, status=status)


def _latest_rematch(id: str) -> Match:
    match = Match.find(id)
    while match.rematch_id:
        match = Match.find(match.rematch_id)
    return match
