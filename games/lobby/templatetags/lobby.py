"""Lets any page offer a seek or a challenge, with nothing from its view."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.http import HttpRequest

from games.core.statements import Blank, composed_once
from games.lobby.forms import USUAL_CLOCK, SeekForm
from games.lobby.models import Fate, Seek

register = template.Library()


@register.simple_tag
def seek_form() -> SeekForm:
    return SeekForm(initial={"clock": USUAL_CLOCK})


@register.simple_tag
def has_open_seek(request: HttpRequest) -> bool:
    return request.user.pk is not None and bool(_open_seeks(request.user.pk).rows())


@composed_once
def _open_seeks(player: Blank) -> QuerySet[Seek, Any]:
    return Seek.objects.filter(player=player, fate=Fate.OPEN).values("pk")[:1]
