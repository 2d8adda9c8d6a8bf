"""Making a match: the page of its options, its form, and a first move on the home page's board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.computer.presence import require_computer
from games.live import actions, transitions
from games.live.forms import NewMatchForm
from games.live.messages import Move
from games.matches.judging import game_from, played
from games.matches.terms import Origin


@require_safe
@never_cache
def options(request: HttpRequest, kind: Origin) -> HttpResponse:
    if kind is Origin.COMPUTER:
        require_computer()
    context = {"form": NewMatchForm.remembered(request, kind), "kind": kind}
    return render(request, "pages/options.html", context)


@require_POST
def new_match(request: HttpRequest) -> HttpResponse:
    form = NewMatchForm.posted(request)
    match, _host, _token = actions.host(request, form.terms())
    response = redirect("match", match.id)
    form.remember(response)
    return response


@require_POST
def first_move(request: HttpRequest) -> HttpResponse:
    """Start a match against the computer by sowing a pit."""
    last, pit = NewMatchForm.last(request, Origin.COMPUTER), request.POST.get("pit", "")
    fixed = {"computer": last.chosen_level, "side": "south", "rated": False, "fen": None}
    terms = last.terms().model_copy(update=fixed)
    played(game_from(None, terms.rules), pit)  # A pit that is refused must leave no match behind.
    match, host, _token = actions.host(request, terms)
    move = Move(pit=pit, ply=0)
    actions.act(match, lambda match, now: transitions.move(match, host.id, move, now, lag=0))
    return redirect("match", match.id)
