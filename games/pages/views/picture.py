"""The picture of a match, which people share, and chat apps fetch when its link is pasted."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from engine.outcome import BY_THE_RULES, Reason
from engine.position import Side
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.matches.models import Match
from games.pages.picture.lettering import drawable
from games.pages.picture.scene import Scene, draw, for_caption
from games.pages.previews import has_both_sides
from games.pages.summaries import summary

PICTURES = RateLimit(600, 10, _("pictures"))


@require_safe
@cache_control(max_age=60)
def match_picture(request: HttpRequest, id: str) -> HttpResponse:
    PICTURES.spend(request)
    match = Match.find(id)
    return HttpResponse(draw(scene_of(match, _ply(request, match))), content_type="image/jpeg")


def _ply(request: HttpRequest, match: Match) -> int | None:
    ply, most = request.GET.get("ply"), len(match.moves)
    if ply is None:
        return None
    if not re.fullmatch("[0-9]{1,4}", ply) or int(ply) > most:
        raise Refusal("invalid", _("This game's moves go from 0 to %(most)d."), 422, most=most)
    return int(ply)


def scene_of(match: Match, ply: int | None = None) -> Scene:
    """After so many plies, or else as the match stands, with its result."""
    game, site = match.opening.after(match.moves[:ply]), gettext("Oware")
    if not has_both_sides(match):
        return Scene(game.pits, game.stores, site)
    told, result = summary(match, None), match.result
    if told.is_relayed:
        site = f"{site} · {gettext('Relayed')}"
    names = drawable(told.south) or gettext("South"), drawable(told.north) or gettext("North")
    if ply is not None or result is None or result.reason is Reason.UNFINISHED:
        caption = gettext("Move %(number)d") % {"number": len(game.moves)} if game.moves else ""
        return Scene(game.pits, game.stores, site, names, game.stores, caption=caption)
    pits, stores = game.pits, game.stores
    if result.reason in BY_THE_RULES and result.score != stores:
        pits, stores = (0,) * len(pits), result.score
    if result.winner is None:
        return Scene(pits, stores, site, names, result.score, caption=gettext("A draw"))
    winner = list(Side).index(result.winner)
    caption = gettext("%(name)s won") % {"name": for_caption(names[winner])}
    return Scene(pits, stores, site, names, result.score, winner, caption)
