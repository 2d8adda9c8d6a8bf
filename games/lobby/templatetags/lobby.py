"""Lets any page offer a seek or a challenge, with nothing from its view."""

from django import template
from django.http import HttpRequest

from games.lobby.forms import USUAL_CLOCK, SeekForm
from games.lobby.models import Fate, Seek

register = template.Library()


@register.simple_tag
def seek_form() -> SeekForm:
    return SeekForm(initial={"clock": USUAL_CLOCK})


@register.simple_tag
def has_open_seek(request: HttpRequest) -> bool:
    return Seek.objects.filter(player=request.user.pk, fate=Fate.OPEN).exists()
