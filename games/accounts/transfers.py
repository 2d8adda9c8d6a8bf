"""Moving a guest's matches to an account, and deleting an account.

Both pass one player's matches to another. A deleted account's go to a new, nameless player, so
that its opponents keep whole games.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts import seats
from games.accounts.models import Transfer
from games.live.models import ChatLine
from games.matches.terms import Origin
from games.players import members
from games.players.models import Player
from games.players.names import NAMELESS
from games.players.signals import matches_moved

ABANDONED_AFTER = timedelta(seconds=30)


def move_matches(guest: Player, member: Player) -> None:
    transfer, _ = Transfer.objects.get_or_create(player=guest, defaults={"heir": member})
    _carry_out(transfer)


def delete_account(player: Player) -> None:
    with transaction.atomic():
        heir = Player.objects.create(name=NAMELESS, is_active=False)
        terms = {"heir": heir, "is_leaving": True}
        transfer, _ = Transfer.objects.update_or_create(player=player, defaults=terms)
        members.close(player)
    _carry_out(transfer)


def finish_abandoned() -> None:
    abandoned = Transfer.objects.filter(begun_at__lt=timezone.now() - ABANDONED_AFTER)
    for transfer in abandoned.select_related("player", "heir"):
        _carry_out(transfer)


def _carry_out(transfer: Transfer) -> None:
    player, heir = transfer.player, transfer.heir
    if transfer.is_leaving:
        _clear_out(player)
    seats.hand_over(player, heir)
    # A rematch may have started meanwhile.
    if seats.transferable(player, heir).exists():
        _carry_out(transfer)
        return
    matches_moved.send(Player, guest=player, member=heir)
    Transfer.objects.filter(player=player, is_leaving=False).delete()
    if transfer.is_leaving:
        Player.objects.filter(pk=player.pk).delete()


def _clear_out(player: Player) -> None:
    seats.withdraw(player)
    imports = seats.matches_of(player).filter(origin=Origin.IMPORT)
    for rows in (imports, ChatLine.objects.filter(author=player)):
        for batch in seats.batches(rows):
            batch.delete()
