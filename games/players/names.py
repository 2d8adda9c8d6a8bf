"""What players are called. A guest can never have a member's name."""

import re
import secrets
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.core.statements import Blank, composed_once
from games.players.models import Player
from games.players.signals import name_typed, name_withdrawn, renamed
from games.players.spelling import clean_member_name, key_of

# An Akan child is named for the day of their birth: Monday to Sunday, a boy's name and a girl's.
DAY_NAMES = [
    *("Kwadwo", "Adwoa", "Kwabena", "Abena", "Kwaku", "Akua", "Yaw"),
    *("Yaa", "Kofi", "Afua", "Kwame", "Ama", "Kwasi", "Akosua"),
]
_DAY_NAME = re.compile(f"({'|'.join(DAY_NAMES)}) [1-9][0-9]*")
NAMELESS = "Deleted player"
"""The name of the player who takes over a deleted account's seats."""
_NAMELESS = re.compile(rf"{NAMELESS}( \([0-9]+\))?")  # A tournament numbers its namesakes.
_COMPUTER = re.compile("Computer level ([0-9])")


def computer_name(level: int) -> str:
    return gettext("Computer level %(level)s") % {"level": level}


def shown_name(stored: str) -> str:
    """Translates the names that the site stores in English, which nobody may take."""
    if found := _COMPUTER.fullmatch(stored):
        return computer_name(int(found[1]))
    if found := _NAMELESS.fullmatch(stored):
        return gettext("Deleted player") + (found[1] or "")
    return stored


def day_name() -> str:
    """A name that nobody has yet."""
    most = 1000
    while True:
        name = f"{secrets.choice(DAY_NAMES)} {1 + secrets.randbelow(most)}"
        if not _with_name_key(key_of(name)).rows():
            return name
        most *= 10


@composed_once
def _with_name_key(key: Blank) -> QuerySet[Player, Any]:
    return Player.objects.filter(name_key=key).values("pk")[:1]


def chosen_name(player: Player | None) -> str:
    """Empty for a guest who still has a day name, which would mean nothing to their friends."""
    if player is None or (not player.is_member and _DAY_NAME.fullmatch(player.name)):
        return ""
    return player.name


def name_taken() -> Refusal:
    return Refusal("name_taken", _("That name belongs to a member. Choose another, or log in."))


def require_free(name: str) -> None:
    key = key_of(name)
    bearers = Player.objects.filter(Q(username=key) | Q(name_key=key, username__isnull=False))
    if key == key_of(NAMELESS) or bearers.exists():
        raise name_taken()


def require_may_bear(player: Player | None, name: str) -> None:
    """Refuse a name that this player may not have. `None` is a guest who is not yet created."""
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
    """Let other apps refuse a guest's change of name."""
    if player and not player.is_member and name != player.name:
        name_typed.send(Player, player=player)
