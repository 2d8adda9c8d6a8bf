"""The page where a position is set up by hand, for a match to start from."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.notation.fen import START_FEN
from engine.position import Side
from engine.rules import SEEDS
from games.live.forms import LONGEST_FEN, NewMatchForm
from games.matches.terms import RULE_SET_NAMES, Origin


@require_safe
@never_cache
def editor_page(request: HttpRequest) -> HttpResponse:
    """A position that is wrong is shown all the same, to be mended there."""
    form = NewMatchForm.remembered(request, Origin.FRIEND)
    form.name_the_sides()
    form.initial["level"] = NewMatchForm.last(request, Origin.COMPUTER).chosen_level
    form.initial["fen"] = request.GET.get("fen", "")[:LONGEST_FEN] or START_FEN
    if (rules := request.GET.get("rules")) in RULE_SET_NAMES:
        form.initial["rules"] = rules
    if (side := request.GET.get("side")) in list(Side):
        form.initial["side"] = side
    return render(request, "pages/editor.html", {"form": form, "start": START_FEN, "seeds": SEEDS})
