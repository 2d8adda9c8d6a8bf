"""For templates/tournaments/match_link.html."""

from django import template
from django.contrib.auth.models import AnonymousUser

from games.players.models import Player
from games.tournaments.models import Pairing
from games.tournaments.people import tournaments_of

register = template.Library()


@register.simple_tag
def pairing_of(match_id: str, user: Player | AnonymousUser) -> Pairing | None:
    """A private tournament's link also joins it, so only its host and entrants are given it."""
    pairing = Pairing.objects.select_related("tournament").filter(match=match_id).first()
    if pairing is None or not pairing.tournament.private:
        return pairing
    is_theirs = isinstance(user, Player) and tournaments_of(user).filter(id=pairing.tournament_id)
    return pairing if is_theirs else None
