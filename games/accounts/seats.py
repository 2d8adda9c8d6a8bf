"""What an account's fate does to its matches. Every step here can be repeated."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import BigIntegerField, Case, F, Q, QuerySet, When

from games.core.sql import lock_in_order
from games.live import transitions
from games.live.actions import act_on_unfinished
from games.live.match import Person
from games.live.models import ChatLine
from games.matches.models import Match
from games.matches.terms import Status
from games.players.models import Player
from games.players.signals import leaving

AT_A_TIME = 50
"""Rows to a transaction, since moves wait for it."""

_PLACES = ("south", "north", "host")
_ID: "BigIntegerField[int, int]" = BigIntegerField()


def batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """The rows that there are now, a few at a time. Each batch applies the filter afresh."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), AT_A_TIME):
        yield rows.filter(pk__in=ids[start : start + AT_A_TIME])


def matches_of(player: Player) -> QuerySet[Match]:
    """Every match that names them, imported and aborted ones too."""
    return Match.objects.filter(Q(south=player) | Q(north=player) | Q(host=player))


def transferable(player: Player, heir: Player) -> QuerySet[Match]:
    return matches_of(player).exclude(_between(player, heir))


def withdraw(player: Player) -> None:
    act_on_unfinished(player, lambda match, now: transitions.withdraw(match, player.pk, now))
    leaving.send(Player, player=player)


def hand_over(player: Player, heir: Player) -> None:
    person = Person.of(heir)
    act_on_unfinished(player, lambda match, now: transitions.hand_over(match, player.pk, person))
    places = {
        place: Case(When(**{place: player}, then=heir.pk), default=place, output_field=_ID)
        for place in _PLACES
    }
    # A rematch that was on offer lapses, since whoever offered it or was asked has gone.
    _change_ended(transferable(player, heir), offer_kind="", offer_by="", **places)
    staying = Match.objects.filter(_between(player, heir))
    for lines in batches(ChatLine.objects.filter(author=player).exclude(match__in=staying)):
        with transaction.atomic():
            lines.update(author=heir)


def show_name_in_ended(player: Player, **_signal: object) -> None:
    """For a name that must not stay on any screen."""
    _change_ended(Match.objects.filter(Q(south=player) | Q(north=player)))


def _between(one: Player, other: Player) -> Q:
    return Q(south=one, north=other) | Q(south=other, north=one)


def _change_ended(matches: QuerySet[Match], **changes: object) -> None:
    """The new version has every process reload the rooms that it has open."""
    for batch in batches(matches.exclude(status__in=(Status.WAITING, Status.PLAYING))):
        with transaction.atomic():
            lock_in_order(batch)
            batch.update(version=F("version") + 1, **changes)
