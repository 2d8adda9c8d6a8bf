"""Who may do what in a relayed game. A match that is played on the site is refused here."""

from typing import Literal

from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.matches.models import Match
from games.matches.terms import Origin
from games.players.models import Player
from games.relay.models import Relay

Role = Literal["scorer", "commentator"]


def find(id: str) -> Relay:
    """The relay with its match, or a refusal."""
    match = Match.find(id)
    if match.origin != Origin.RELAY:
        message = _("Only a game relayed from a real board has commentary or the engine's view.")
        raise Refusal("not_relayed", message)
    relay = Relay.objects.get(pk=id)
    relay.match = match
    return relay


def role_of(relay: Relay, player: Player | None) -> Role | None:
    if player is None:
        return None
    if player.pk == relay.match.host_id:
        return "scorer"
    return "commentator" if player.pk == relay.commentator_id else None


def require_scorer(relay: Relay, player: Player | None) -> None:
    if role_of(relay, player) != "scorer":
        raise Refusal("not_scorer", _("Only this game's scorer can do that."), 403)


def require_voice(relay: Relay, player: Player | None) -> Player:
    if player is None or role_of(relay, player) is None:
        message = _("Only this game's scorer or its commentator can do that.")
        raise Refusal("not_commentator", message, 403)
    return player
