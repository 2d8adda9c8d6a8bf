"""A game as Watch, the home page and a profile offer it: a tile, with a line under it."""

from dataclasses import dataclass

from django.db.models import Q

from engine.position import Side
from games.matches import lists
from games.matches.models import Match
from games.matches.terms import Status
from games.matches.wording import name_in_seat, terms_of
from games.players.models import Player


@dataclass(frozen=True)
class Card:
    id: str
    south: str
    north: str
    terms: str
    is_replay: bool


def card_of(match: Match) -> Card:
    south, north = (name_in_seat(match, side) for side in (Side.SOUTH, Side.NORTH))
    return Card(match.id, south, north, " · ".join(terms_of(match)), match.status != Status.PLAYING)


def cards_of(ids: tuple[str, ...]) -> list[Card]:
    matches = Match.objects.select_related("south", "north").in_bulk(ids)
    return [card_of(matches[id]) for id in ids if id in matches]


def playing_now(member: Player) -> Card | None:
    """Their listed game that was moved in last. The computer is in too many to show one."""
    if member.computer_level:
        return None
    theirs = lists.whole(lists.live()).filter(Q(south=member) | Q(north=member))
    match = theirs.select_related("south", "north").order_by("-moved_at").first()
    return card_of(match) if match else None
