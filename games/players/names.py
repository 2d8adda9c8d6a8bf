"""What players are called. No guest bears a member's name."""

import secrets

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.core.sql import first_row
from games.players.models import Player
from games.players.signals import name_typed, name_withdrawn, renamed
from games.players.spelling import clean_member_name, key_of

# An Akan child is named for the day of their birth: Monday to Sunday, a boy's name and a girl's.
DAY_NAMES = [
    *("Kwadwo", "Adwoa", "Kwabena", "Abena", "Kwaku", "Akua", "Yaw"),
    *("Yaa", "Kofi", "Afua", "Kwame", "Ama", "Kwasi", "Akosua"),
]
NAMELESS = "Deleted player"
"""Who sits in the seats of a deleted account."""


def day_name() -> str:
    """A name that nobody has yet."""
    most = 1000
    while True:
        name = f"{secrets.choice(DAY_NAMES)} {1 + secrets.randbelow(most)}"
        if not first_row("SELECT 1 FROM players_player WHERE name_key = %s LIMIT 1", key_of(name)):
            return name
        most *= 10


def name_taken() -> Refusal:
    return Refusal("name_taken", _("That name belongs to a member. Choose another, or log in."))


def require_free(name: str) -> None:
    key = key_of(name)
    bearers = Player.objects.filter(Q(username=key) | Q(name_key=key, username__isnull=False))
    if key == key_of(NAMELESS) or bearers.exists():
        raise name_taken()


def require_may_bear(player: Player | None, name: str) -> None:
    """Of a name that a player has typed for themselves. None is a guest yet to be made."""
    if player and name == player.name:
        return
    if player and player.hidden_name:
        raise Refusal("name_hidden", _("This site's host has chosen your name."), 403)
    if not (player and player.is_member):
        require_free(name)
    elif key_of(clean_member_name(name)) != player.username:
        message = _("A member keeps their name. You can change only its capitals and spaces.")
        raise Refusal("name_fixed", message, 403)


def rename(player: Player, name: str) -> None:
    if name != player.name:
        player.name = name
        player.save(update_fields=["name", "name_key"])
        renamed.send(Player, player=player)


def withdraw_name(player: Player) -> None:
    rename(player, day_name())
    name_withdrawn.send(Player, player=player)


def choose_name(player: Player, name: str) -> None:
    require_may_bear(player, name)
    rename(player, name)
    # Someone may have signed up with it between the check and the write.
    if not player.is_member and Player.objects.member_named(name):
        withdraw_name(player)
        raise name_taken()


def hide_name(player: Player) -> None:
    if not player.hidden_name:
        player.hidden_name = player.name
        player.save(update_fields=["hidden_name"])
        withdraw_name(player)


def show_name(player: Player) -> None:
    name, player.hidden_name = player.hidden_name, ""
    player.save(update_fields=["hidden_name"])
    if name and (player.is_member or not Player.objects.filter(username=key_of(name)).exists()):
        rename(player, name)


def require_may_rename(player: Player | None, name: str) -> None:
    if player and not player.is_member and name != player.name:
        name_typed.send(Player, player=player)
