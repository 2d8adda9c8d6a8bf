"""The lobby, and the wait for an opponent."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.core.refusal import Refusal
from games.live import actions
from games.live.forms import NewMatchForm
from games.lobby import challenges, seeks
from games.lobby.forms import SeekForm
from games.lobby.models import Seek
from games.matches.terms import Origin
from games.players.credentials import known_actor, viewer


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    context = {"seeks": seeks.listed_for(player), "blocks": challenges.blocks_by(player)}
    return render(request, "lobby/lobby.html", context)


@require_safe
@never_cache
def open_seeks(request: HttpRequest) -> HttpResponse:
    """The list alone, which a page fetches when it changes."""
    return render(request, "lobby/seeks.html", {"seeks": seeks.listed_for(viewer(request))})


@require_safe
@never_cache
def challenges_to_me(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    found = challenges.awaiting(player)
    in_play = challenges.game_in_play(player) if player and found else None
    return render(request, "lobby/challenges.html", {"challenges": found, "in_play": in_play})


@require_POST
def new_seek(request: HttpRequest) -> HttpResponse:
    terms = SeekForm(request.POST).terms()
    if name := request.POST.get("player"):
        return _onward(challenges.make(request, name, terms)[0])
    return _onward(seeks.make(request, terms)[0])


@require_safe
@never_cache
def waiting(request: HttpRequest, key: str) -> HttpResponse:
    try:
        seek = seeks.own(request, key)
    except Refusal as refusal:
        messages.warning(request, refusal.explanation().message)
        return redirect("lobby")
    seeks.keep_alive(seek)
    if seek.game_id:
        return _onward(seek)
    context = {
        "seek": seek,
        "seeks": seeks.listed_for(seek.player),
        "form": NewMatchForm.remembered(request, Origin.COMPUTER),
    }
    return render(request, "lobby/waiting.html", context)


@require_POST
def cancel(request: HttpRequest, key: str) -> HttpResponse:
    seek = seeks.cancel(request, key)
    return _onward(seek) if seek.game_id else redirect("lobby")


@require_POST
def seek_again(request: HttpRequest, key: str) -> HttpResponse:
    ended = seeks.own(request, key)
    if ended.challenged:
        return _onward(challenges.make(request, ended.challenged.name, seeks.terms_of(ended))[0])
    return _onward(seeks.make(request, seeks.terms_of(ended))[0])


@require_POST
def computer_instead(request: HttpRequest, key: str) -> HttpResponse:
    """On the seek's terms, unless a person has come at the last moment."""
    level = NewMatchForm.posted(request).terms().computer
    seek = seeks.cancel(request, key)
    if seek.game_id:
        return _onward(seek)
    sought = seeks.terms_of(seek)
    terms = actions.Terms(rules=sought.rules, clock=sought.clock, computer=level)
    return redirect("match", actions.host(request, terms)[0].id)


@require_POST
def unblock(request: HttpRequest, number: int) -> HttpResponse:
    challenges.unblock(known_actor(request), number)
    return redirect("lobby")


def _onward(seek: Seek) -> HttpResponse:
    return redirect("match", seek.game_id) if seek.game_id else redirect("seek", seek.key)
