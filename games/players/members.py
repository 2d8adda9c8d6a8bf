"""Becoming a member."""

from django.db import IntegrityError, transaction

from games.players import names
from games.players.models import Player
from games.players.signals import renamed
from games.players.spelling import clean_member_name, key_of


def sign_up(player: Player, typed_name: str, password: str | None, email: str = "") -> Player:
    """A guest keeps their row, and so their matches. The player need not be stored yet."""
    name = clean_member_name(typed_name)
    names.require_free(name)
    if player.hidden_name:
        names.require_may_bear(player, name)
    player.set_password(password)  # Hashing is slow, so it comes before the transaction.
    player.name, player.username, player.email = name, key_of(name), email
    player.browser = None
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise names.name_taken() from None
    for namesake in Player.objects.filter(name_key=player.username, username=None):
        names.withdraw_name(namesake)
    renamed.send(Player, player=player)
    return player
