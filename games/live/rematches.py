"""Lets the apps above this one keep two players from a rematch."""

from django.dispatch import Signal

from games.live.match import LiveMatch, OfferKind
from games.live.messages import Action, Answer, Offer

rematch_asked = Signal()
"""Sent with the ids `player` and `opponent`, on a reader thread. A receiver may raise a refusal."""


def is_asked_by(action: Action) -> bool:
    match action:
        case Offer(OfferKind.REMATCH) | Answer(OfferKind.REMATCH, True):
            return True
    return False


def require_welcome(match: LiveMatch, player: int | None) -> None:
    for opponent in (match.south, match.north):
        if match.seat_of(player) and opponent and opponent.id != player:
            rematch_asked.send(LiveMatch, player=player, opponent=opponent.id)
