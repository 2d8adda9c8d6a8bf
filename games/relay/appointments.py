"""The link that makes somebody a game's commentator. It works once, and can be revoked."""

from django.core.signing import Signer
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from games.core.links import link_to
from games.core.refusal import Refusal
from games.live.creation import INVITE_LASTS
from games.matches.models import now
from games.players.credentials import actor, known_actor
from games.players.models import Player
from games.relay import roles
from games.relay.models import Relay
from games.relay.revisions import revise


def issue(id: str, player: Player | None) -> None:
    """Asking again keeps the link, which may already be on its way."""

    def change(relay: Relay) -> None:
        roles.require_scorer(relay, player)
        if relay.commentator_id:
            raise Refusal("has_commentator", _("This game already has a commentator."))
        if not _is_open(relay):
            relay.appointment += 1
            relay.link_expires_at = now() + INVITE_LASTS

    revise(id, change)


def revoke(id: str, player: Player | None) -> None:
    """End the link, or the appointment that it made. The commentator's remarks stay."""

    def change(relay: Relay) -> None:
        roles.require_scorer(relay, player)
        relay.commentator, relay.link_expires_at = None, 0

    revise(id, change)


def open_link(request: HttpRequest, relay: Relay) -> str | None:
    if not _is_open(relay):
        return None
    # The key goes in the query, since proxies and logs keep paths.
    return link_to(request, reverse("commentate", args=[relay.pk], query={"key": _key(relay)}))


def require_usable(relay: Relay, key: str, player: Player | None) -> None:
    """Whoever has used the link may come by it again."""
    role = roles.role_of(relay, player)
    if role == "commentator":
        return
    if not (_is_open(relay) and constant_time_compare(key, _key(relay))):
        message = _("This link has been used or revoked. Ask the scorer for a new one.")
        raise Refusal("link_spent", message, 410)
    if role == "scorer":
        message = _("You can comment already. This link is for your commentator, and still works.")
        raise Refusal("own_link", message, 403)


def accept(request: HttpRequest, id: str, key: str) -> str | None:
    """Returns the token of a program that has just become a guest."""
    # Check first, so that a visitor who comes too late is not made a guest.
    require_usable(roles.find(id), key, known_actor(request))
    player, token = actor(request)

    def change(relay: Relay) -> None:
        require_usable(relay, key, player)
        relay.commentator, relay.link_expires_at = player, 0

    revise(id, change)
    return token


def _is_open(relay: Relay) -> bool:
    return now() < relay.link_expires_at


def _key(relay: Relay) -> str:
    return Signer(salt=__name__).signature(f"{relay.pk} {relay.appointment}")
