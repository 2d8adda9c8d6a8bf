"""The board for exploring any position, with no match behind it."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from engine.game import RuleSet
from engine.notation.fen import write_fen
from games.core.refusal import Refusal
from games.matches.api import Board
from games.matches.judging import game_from
from games.matches.terms import RULE_SET_NAMES


@require_safe
@never_cache
@ensure_csrf_cookie
def analysis_page(request: HttpRequest) -> HttpResponse:
    rules = _rule_set(request.GET.get("rules") or RuleSet.QUICK)
    start = game_from(request.GET.get("fen") or None, rules)
    if start.outcome:
        message = _("The game is already over in that position, so there is nothing to explore.")
        raise Refusal("illegal_position", message, 422)
    moves = request.GET.get("moves", "")
    Board.after(start, moves)  # Refuses the first move that cannot be played.
    board = msgspec.to_builtins(Board.after(start, ""))
    page = {"board": board, "rules": rules, "start": write_fen(start.start), "moves": moves}
    context = {"page": page, "rules_name": RULE_SET_NAMES[rules]}
    return render(request, "pages/analysis.html", context)


def _rule_set(name: str) -> RuleSet:
    try:
        return RuleSet(name)
    except ValueError:
        message = _("The rules must be one of these: %(names)s.")
        raise Refusal("malformed", message, 422, names=", ".join(RuleSet)) from None
