"""For templates/tournaments/match_link.html."""

from django import template

from games.tournaments.models import Pairing

register = template.Library()


@register.simple_tag
def pairing_of(match_id: str) -> Pairing | None:
    return Pairing.objects.select_related("tournament").filter(match=match_id).first()
