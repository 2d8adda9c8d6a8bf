"""The forms of playing again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.friends import reservations
from games.players.credentials import known_actor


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
