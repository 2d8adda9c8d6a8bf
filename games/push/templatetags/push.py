"""Lets any page offer notices, with nothing from its view."""

from django import template
from django.db.models import Q
from django.http import HttpRequest

from games.matches.models import Match
from games.push import subscriptions

register = template.Library()


@register.inclusion_tag("push/offer.html")
def push_offer(request: HttpRequest, label: str, subject: str = "") -> dict[str, object]:
    """With a `subject`, looking at the page also clears the notice about it."""
    if not subscriptions.may_subscribe(request):
        return {}
    is_subscribed = subscriptions.of_browser(request).exists()
    return {"label": label, "subject": subject, "is_subscribed": is_subscribed}


@register.simple_tag
def is_opponent_notified(request: HttpRequest, match_id: str) -> bool:
    match = Match.objects.filter(id=match_id)
    seated = Q(player__in=match.values("south")) | Q(player__in=match.values("north"))
    return subscriptions.in_force().filter(seated).exclude(player=request.user.pk).exists()
