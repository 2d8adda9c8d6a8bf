"""What the account pages share: who may see them, and where they lead afterwards."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.players.credentials import session_player
from games.players.models import Player

View = Callable[[HttpRequest], HttpResponseBase]
PlayersView = Callable[[HttpRequest, Player], HttpResponseBase]


def form_page(view: View) -> View:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))


def _only_for(admits: Callable[[Player], bool]) -> Callable[[PlayersView], View]:
    def decorate(view: PlayersView) -> View:
        @wraps(view)
        def guarded(request: HttpRequest) -> HttpResponseBase:
            player = session_player(request)
            if player and admits(player):
                return view(request, player)
            return redirect(reverse("log_in", query={"next": request.path}))

        return form_page(guarded)

    return decorate


for_players = _only_for(lambda player: True)
for_members = _only_for(lambda player: player.is_member)
