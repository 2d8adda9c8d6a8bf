"""The rules page. The engine plays out its diagrams, so they cannot disagree with the game."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.game import Game
from engine.notation.fen import START_FEN
from games.matches.api import Snapshot

EXAMPLES = {
    "sowing": (START_FEN, "D"),
    "capture": ("5-0-6-3-4-5-4-2-1-6-5-7-0-0-S", "E"),
    "lap": ("2-1-13-0-3-1-4-0-5-3-0-4-6-6-S", "C"),
    "feeding": ("3-2-1-2-1-4-0-0-0-0-0-0-17-18-S", "F"),
    "sweep": ("3-0-2-2-0-1-1-1-0-2-0-0-16-20-S", "F"),
}


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    diagrams = {}
    for name, (fen, pit) in EXAMPLES.items():
        before = Game.from_fen(fen)
        after = before.play(pit)
        diagrams[name] = {
            "before": Snapshot.of(before),
            "after": Snapshot.of(after),
            "score": after.outcome.score if after.outcome else None,
        }
    return render(request, "pages/rules.html", {"diagrams": msgspec.to_builtins(diagrams)})
