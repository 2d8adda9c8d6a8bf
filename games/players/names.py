"""What players are called."""

import secrets
import unicodedata

from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _

from games.players.models import LONGEST_NAME, Player
from games.refusal import Refusal
from games.sql import first_row
from games.text import one_line

# An Akan child is named for the day of their birth: Monday to Sunday, a boy's name and a girl's.
DAY_NAMES = [
    *("Kwadwo", "Adwoa", "Kwabena", "Abena", "Kwaku", "Akua", "Yaw"),
    *("Yaa", "Kofi", "Afua", "Kwame", "Ama", "Kwasi", "Akosua"),
]

renamed = Signal()
"""Sent with `player`."""


def day_name() -> str:
    """A name that nobody has yet."""
    most = 1000
    while True:
        name = f"{secrets.choice(DAY_NAMES)} {1 + secrets.randbelow(most)}"
        if first_row("SELECT 1 FROM players_player WHERE name = %s LIMIT 1", name) is None:
            return name
        most *= 10


def clean_name(typed: str) -> str:
    name = one_line(typed)
    if len(name) > LONGEST_NAME:
        message = _("A name can have at most %(most)d characters.")
        raise Refusal("name_too_long", message, 422, most=LONGEST_NAME)
    if not any(unicodedata.category(character)[0] in "LNSP" for character in name):
        raise Refusal("name_empty", _("A name needs at least one visible character."), 422)
    return name


def rename(player: Player, name: str) -> None:
    if name != player.name:
        player.name = name
        player.save(update_fields=["name"])
        renamed.send(Player, player=player)
