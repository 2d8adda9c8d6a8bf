"""Deleting what nobody will come back for, a few rows at a time."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils import timezone

from games.accounts import seats
from games.matches.models import Match, now
from games.matches.terms import DAY, Origin, Status
from games.players.models import Handoff, Player, Session, StoredReply

INVITE_KEPT_FOR = 60 * DAY
"""From when it was made. Long after it has expired, its link still says so."""
GUEST_KEPT_FOR = timedelta(days=90)


def clear_expired() -> None:
    moment = timezone.now()
    _delete(Session.objects.filter(expire_date__lt=moment))
    _delete(Handoff.objects.filter(expires_at__lt=moment))
    _delete(StoredReply.objects.filter(expires_at__lt=moment))


def clear_unused() -> None:
    """Invites first, since one may be all that keeps a guest."""
    _delete(_dead_invites())
    _delete(_owning_nothing(_unseen_guests()))


def _dead_invites() -> QuerySet[Match]:
    """Expired or cancelled with a seat still free."""
    ended = Match.objects.filter(status=Status.ABORTED, started_at__lt=now() - INVITE_KEPT_FOR)
    return ended.filter(Q(south=None) | Q(north=None)).exclude(origin=Origin.IMPORT)


def _unseen_guests() -> QuerySet[Player]:
    """A visit starts its session's year again, so the session's end tells when the last one was.

    A closed guest stays, so that a host can still find them and open them again.
    """
    since = timezone.now() - GUEST_KEPT_FOR
    year = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    visits = Session.objects.filter(player=OuterRef("pk"), expire_date__gte=since + year)
    guests = Player.objects.filter(username=None, is_active=True, created_at__lt=since)
    return guests.exclude(last_login__gte=since).exclude(Exists(visits))


def _owning_nothing(players: QuerySet[Player]) -> QuerySet[Player]:
    """Any row but a session keeps its player: a token, match, entry, block or chat line."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.related_model is not Session:
            rows = relation.field.model._base_manager
            players = players.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return players


def _delete(rows: QuerySet[Any]) -> None:
    for batch in seats.batches(rows):
        with transaction.atomic():
            batch.delete()
