"""Closing an account, deleting one, and moving a guest's matches to one.

The last two both transfer one player's matches to another. A deleted account's go to a new,
nameless player, so that its opponents keep whole games. Every step can safely be run twice.
"""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import BigIntegerField, Case, F, Q, QuerySet, When

from games.accounts.models import Transfer
from games.core.locks import lock_in_order
from games.live import transitions
from games.live.actions import act_on_unfinished
from games.live.match import Person
from games.live.models import ChatLine
from games.matches.models import Match
from games.matches.terms import Origin, Status
from games.players.models import Player
from games.players.names import NAMELESS
from games.players.signals import leaving, player_merged, revoked

BATCH_SIZE = 50
"""Rows in one transaction. Moves wait for it, so it must be short."""

_PLACES = ("south", "north", "host")
_ID: "BigIntegerField[int, int]" = BigIntegerField()


def close_account(player: Player) -> None:
    _deactivate(player)
    _withdraw(player)


def move_matches(guest: Player, member: Player) -> None:
    transfer, _ = Transfer.objects.get_or_create(player=guest, defaults={"heir": member})
    complete(transfer)


def delete_account(player: Player) -> None:
    with transaction.atomic():
        heir = Player.objects.create(name=NAMELESS, is_active=False)
        terms = {"heir": heir, "is_leaving": True}
        transfer, _ = Transfer.objects.update_or_create(player=player, defaults=terms)
        _deactivate(player)
    complete(transfer)


def complete(transfer: Transfer) -> None:
    player, heir = transfer.player, transfer.heir
    if transfer.is_leaving:
        _erase(player)
    _hand_over(player, heir)
    # A rematch may have started meanwhile.
    if transferable(player, heir).exists():
        complete(transfer)
        return
    player_merged.send(Player, player=player, heir=heir)
    Transfer.objects.filter(player=player, is_leaving=False).delete()
    if transfer.is_leaving:
        Player.objects.filter(pk=player.pk).delete()


def _deactivate(player: Player) -> None:
    """Their sessions and tokens stop working until the account is opened again."""
    player.is_active, player.browser = False, None
    player.save(update_fields=["is_active", "browser"])
    transaction.on_commit(lambda: revoked.send(Player, player_id=player.pk))


def _erase(player: Player) -> None:
    """End the player's matches, and delete their imports and their chat."""
    _withdraw(player)
    imports = matches_of(player).filter(origin=Origin.IMPORT)
    for rows in (imports, ChatLine.objects.filter(author=player)):
        for batch in batches(rows):
            batch.delete()


def batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """Split the rows that match now into batches, each of which applies the filter again."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH_SIZE):
        yield rows.filter(pk__in=ids[start : start + BATCH_SIZE])


def matches_of(player: Player) -> QuerySet[Match]:
    """Every match that the player sits in or hosts, including imported and aborted ones."""
    return Match.objects.filter(Q(south=player) | Q(north=player) | Q(host=player))


def transferable(player: Player, heir: Player) -> QuerySet[Match]:
    return matches_of(player).exclude(_between(player, heir))


def _withdraw(player: Player) -> None:
    act_on_unfinished(player, lambda match, now: transitions.withdraw(match, player.pk, now))
    leaving.send(Player, player=player)


def _hand_over(player: Player, heir: Player) -> None:
    person = Person.of(heir)
    act_on_unfinished(player, lambda match, now: transitions.hand_over(match, player.pk, person))
    places = {
        place: Case(When(**{place: player}, then=heir.pk), default=place, output_field=_ID)
        for place in _PLACES
    }
    # An offer of a rematch follows a guest to their account, and ends with a deleted one.
    no_offer = {} if heir.is_member else {"offer_kind": "", "offer_by": ""}
    _change_ended(transferable(player, heir), **no_offer, **places)
    staying = Match.objects.filter(_between(player, heir))
    for lines in batches(ChatLine.objects.filter(author=player).exclude(match__in=staying)):
        with transaction.atomic():
            lines.update(author=heir)


def show_name_in_ended(player: Player, **_signal: object) -> None:
    """Reload the player's ended matches, so that a withdrawn name leaves every screen."""
    _change_ended(Match.objects.filter(Q(south=player) | Q(north=player)))


def _between(one: Player, other: Player) -> Q:
    return Q(south=one, north=other) | Q(south=other, north=one)


def _change_ended(matches: QuerySet[Match], **changes: object) -> None:
    """Raising the version makes every process reload the rooms that it has open."""
    for batch in batches(matches.exclude(status__in=(Status.WAITING, Status.PLAYING))):
        with transaction.atomic():
            lock_in_order(batch)
            batch.update(version=F("version") + 1, **changes)
