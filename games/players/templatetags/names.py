"""`{{ name|shown_name }}`, for a name that may be the computer's or a deleted player's."""

from django import template

from games.players import names

register = template.Library()


@register.filter
def shown_name(stored: str | None) -> str:
    return names.shown_name(stored or "")
