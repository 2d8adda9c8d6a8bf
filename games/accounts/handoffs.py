"""One-time links that log a player in on another browser."""

import secrets
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.players.models import Handoff, Player, digest_of

MINUTES = 10


def issue(player: Player, path: str, login_ends_at: datetime | None) -> str:
    """Return a new secret. It replaces the last, so a link sent by mistake can be undone."""
    secret = secrets.token_urlsafe(24)
    expires_at = timezone.now() + timedelta(minutes=MINUTES)
    fields = {
        "digest": digest_of(secret),
        "path": path,
        "expires_at": min(expires_at, login_ends_at or expires_at),
        "login_ends_at": login_ends_at,
    }
    Handoff.objects.update_or_create(player=player, defaults=fields)
    return secret


def find(secret: str) -> Handoff:
    unused = Handoff.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now())
    if handoff := unused.filter(player__is_active=True).select_related("player").first():
        return handoff
    raise _spent()


def redeem(secret: str) -> Handoff:
    handoff = find(secret)
    # Of two browsers that confirm at once, only one deletes the row.
    deleted, _by_model = Handoff.objects.filter(digest=handoff.digest).delete()
    if not deleted:
        raise _spent()
    return handoff


def _spent() -> Refusal:
    message = _("This link has been used or has expired. Make a new one on your other device.")
    return Refusal("link_spent", message, 410)
