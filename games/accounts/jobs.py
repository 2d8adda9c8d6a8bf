"""Background jobs: finishing interrupted transfers, and deleting what has expired or is unused."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils import timezone

from games.accounts import actions
from games.accounts.models import Transfer
from games.matches.models import Match, now
from games.matches.terms import DAY, Origin, Status
from games.players.models import Handoff, Player, Session, StoredReply

TRANSFER_TIMEOUT = timedelta(seconds=30)
INVITE_KEPT_FOR = 60 * DAY
"""Counted from its creation. Until then, its link can still say that it has expired."""
GUEST_KEPT_FOR = timedelta(days=90)


def finish_transfers() -> None:
    interrupted = Transfer.objects.filter(begun_at__lt=timezone.now() - TRANSFER_TIMEOUT)
    for transfer in interrupted.select_related("player", "heir"):
        actions.complete(transfer)


def clear_expired() -> None:
    moment = timezone.now()
    _delete(Session.objects.filter(expire_date__lt=moment))
    _delete(Handoff.objects.filter(expires_at__lt=moment))
    _delete(StoredReply.objects.filter(expires_at__lt=moment))


def clear_unused() -> None:
    """Invites go first, since an old invite may be the only thing that a guest owns."""
    _delete(_dead_invites())
    _delete(_owning_nothing(_unseen_guests()))


def _dead_invites() -> QuerySet[Match]:
    """Old invites that expired or were cancelled with a seat still free."""
    ended = Match.objects.filter(status=Status.ABORTED, started_at__lt=now() - INVITE_KEPT_FOR)
    return ended.filter(Q(south=None) | Q(north=None)).exclude(origin=Origin.IMPORT)


def _unseen_guests() -> QuerySet[Player]:
    """Each visit renews the session for a year, so its expiry date gives the last visit.

    A closed guest stays, so that a host can still find them and open them again.
    """
    since = timezone.now() - GUEST_KEPT_FOR
    year = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    visits = Session.objects.filter(player=OuterRef("pk"), expire_date__gte=since + year)
    guests = Player.objects.filter(username=None, is_active=True, created_at__lt=since)
    return guests.exclude(last_login__gte=since).exclude(Exists(visits))


def _owning_nothing(players: QuerySet[Player]) -> QuerySet[Player]:
    """Those to whom nothing but a session refers: no token, match, entry, block or chat line."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.related_model is not Session:
            rows = relation.field.model._base_manager
            players = players.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return players


def _delete(rows: QuerySet[Any]) -> None:
    for batch in actions.batches(rows):
        with transaction.atomic():
            batch.delete()
