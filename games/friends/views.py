"""The forms of playing again, and the pages of getting a seat back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from engine.position import Side
from games.core.links import link_to, links_are_local
from games.core.refusal import Refusal
from games.friends import reservations, seats
from games.live.rows import from_row
from games.matches.models import Match
from games.matches.terms import Origin, Status
from games.players.credentials import known_actor, viewer


@require_POST
def play_again(request: HttpRequest, id: str) -> HttpResponse:
    match, _person = reservations.play_again(request, id)
    return redirect("match", match.id)


@require_POST
def decline(request: HttpRequest, id: str) -> HttpResponse:
    and_block = "block" in request.POST
    match = reservations.decline(known_actor(request), id, and_block)
    if and_block and (sender := match.south or match.north):
        words = _("You have blocked %(name)s. You can undo this in the lobby.")
        messages.info(request, words % {"name": sender.name})
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def seat(request: HttpRequest, id: str) -> HttpResponse:
    """A player makes a link for their opponent here. Anyone else learns how to get back in."""
    if request.method == "POST":
        change = seats.cancel if "cancel" in request.POST else seats.issue
        change(id, known_actor(request))
        return redirect("seat", id)
    row, player = Match.find(id), viewer(request)
    match = from_row(row)
    if player is None or match.seat_of(player.pk) is None:
        return _ways_back(request, row)
    try:
        side, holder = seats.seat_to_send(match, player)
    except Refusal as refusal:
        return _back_to_match(request, id, refusal)
    link = seats.open_link(match, side, holder)
    context = {
        "row": row,
        "name": holder.name,
        "link": link and seats.address_of(request, link),
        "preview": {"message": _("This link takes you back to your seat in our game of Oware:")},
        "link_is_local": links_are_local(request),
    }
    return render(request, "friends/send_seat.html", context)


def _ways_back(request: HttpRequest, row: Match) -> HttpResponse:
    players = [one for one in (row.south, row.north) if one and not one.computer_level]
    has_guest = not all(one.is_member for one in players)
    context = {
        "row": row,
        "has_member": any(one.is_member for one in players),
        "has_guest": has_guest,
        "this_page": link_to(request, request.path),
        "may_ask": has_guest and row.origin == Origin.FRIEND and row.status == Status.PLAYING,
    }
    return render(request, "friends/ways_back.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def take_seat(request: HttpRequest, id: str) -> HttpResponse:
    """A GET only asks for confirmation, since chat apps fetch a link to preview it."""
    key, player = request.GET.get("key", ""), viewer(request)
    try:
        if request.method == "POST":
            seats.take(request, id, key)
            return redirect("match", id)
        match, link = seats.behind(id, key, player)
    except Refusal as refusal:
        return _back_to_match(request, id, refusal)
    if player and match.seat_of(player.pk):
        return redirect("match", id)
    context = {
        "id": id,
        "name": link.holder.name,
        "opponent": match.player(Side(link.side).opponent),
    }
    return render(request, "friends/take_seat.html", context)


@require_POST
def take_seat_back(request: HttpRequest, id: str) -> HttpResponse:
    try:
        seats.take_back(id, known_actor(request))
    except Refusal as refusal:
        return _back_to_match(request, id, refusal)
    return redirect("match", id)


def _back_to_match(request: HttpRequest, id: str, refusal: Refusal) -> HttpResponse:
    if refusal.status == 404:
        raise refusal
    messages.warning(request, refusal.explanation().message)
    return redirect("match", id)
