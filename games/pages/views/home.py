"""The home page: what waits for the player, and the ways to a new game."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.game import Game
from games.friends import people, seats
from games.live.forms import NewMatchForm
from games.matches import lists
from games.matches.levels import level_names
from games.matches.models import Match, now
from games.matches.terms import Origin, Status
from games.pages.summaries import OFFER_SHOWN, summaries, waits_for
from games.players.credentials import viewer
from games.players.models import Player

OTHERS_SHOWN = 4
LEADING = 2
"""Any more matches at the top would push "Play a friend" off a phone's screen."""
_START = Game.new()
OPENING = {"pits": _START.pits, "choices": msgspec.to_builtins(_START.choices())}
"""What the board shows and offers, which is the same under both rule sets."""


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    computer = NewMatchForm.last(request, Origin.COMPUTER)
    context = {
        "friend": NewMatchForm.last(request, Origin.FRIEND),
        "computer": computer,
        "level": level_names()[computer.chosen_level],
        "opening": OPENING,
        **(_games_of(player) if player else {}),
    }
    return render(request, "pages/home.html", context)


def _games_of(player: Player) -> dict[str, Any]:
    rows = lists.open_to(player, now() - OFFER_SHOWN)
    # A move comes before an invite, and that before a rematch, since a move may have a clock.
    waiting = sorted((row for row in rows if waits_for(row, player)), key=_urgency)
    unfinished = [row for row in rows if row.status != Status.FINISHED]
    others = [row for row in unfinished if not waits_for(row, player)]
    return {
        "leading": summaries(waiting[:LEADING], player),
        "more_waiting": summaries(waiting[LEADING:], player),
        "yours": summaries(others[:OTHERS_SHOWN], player),
        "lost_seats": seats.lost_lately(player),
        "people": people.friends_of(player, unfinished),
    }


def _urgency(match: Match) -> int:
    return [Status.PLAYING, Status.WAITING, Status.FINISHED].index(Status(match.status))
