"""Lets the apps above this one keep a guest from changing their name."""

from django.dispatch import Signal

from games.players.models import Player

name_typed = Signal()
"""Sent with `player`, before a guest takes a name of their choosing. A receiver may refuse."""


def require_may_rename(player: Player | None, name: str) -> None:
    if player and not player.is_member and name != player.name:
        name_typed.send(Player, player=player)
