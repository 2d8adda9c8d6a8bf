"""Lets any page offer a seek or a challenge, with nothing from its view."""

from django import template

from games.lobby.forms import USUAL_CLOCK, SeekForm

register = template.Library()


@register.simple_tag
def seek_form() -> SeekForm:
    return SeekForm(initial={"clock": USUAL_CLOCK})
