"""The picture of a match, which chat apps fetch when its link is pasted."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.matches.models import Match
from games.pages.picture.seeds import board_picture


@require_safe
@cache_control(max_age=60)
def match_picture(request: HttpRequest, id: str) -> HttpResponse:
    match = Match.find(id)
    game = match.opening.after(match.moves)
    return HttpResponse(board_picture(game.pits, game.stores), content_type="image/jpeg")
