"""What templates ask of tournaments, with nothing from their views."""

from dataclasses import asdict
from datetime import datetime

from django import template
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from games.matches.models import datetime_of, now
from games.players.models import Player
from games.tournaments.models import Pairing
from games.tournaments.people import tournaments_of
from games.tournaments.waiting import SOON, waits_of

register = template.Library()


@register.simple_tag
def pairing_of(match_id: str, user: Player | AnonymousUser) -> Pairing | None:
    """A private tournament's link also joins it, so only its host and entrants are given it."""
    pairing = Pairing.objects.select_related("tournament").filter(match=match_id).first()
    if pairing is None or not pairing.tournament.private:
        return pairing
    is_theirs = isinstance(user, Player) and tournaments_of(user).filter(id=pairing.tournament_id)
    return pairing if is_theirs else None


@register.simple_tag
def rounds_awaited(request: HttpRequest) -> list[dict[str, object]]:
    """A player's own board follows its tournament itself, once the match there is over."""
    if not isinstance(request.user, Player):
        return []
    page = request.resolver_match
    match = page.kwargs["id"] if page and page.url_name == "match" else None
    return [asdict(wait) for wait in waits_of(request.user, match)]


@register.filter
def is_far_off(moment: datetime | None) -> bool:
    return moment is not None and moment > datetime_of(now() + SOON)
