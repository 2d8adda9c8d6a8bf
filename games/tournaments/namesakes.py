"""A tournament's second Ama is "Ama (2)" on her boards, as she is in its standings.

The name is stored only in her entry, so a new or withdrawn name leaves nothing behind in a match.
"""

from django.db.models import Q

from games.live import store, transitions
from games.live.actions import act
from games.live.match import Person
from games.matches.models import Match
from games.matches.terms import Origin
from games.players.models import Player
from games.tournaments.models import Entry, Pairing


def name_players(match: Match, **_signal: object) -> None:
    if match.origin != Origin.TOURNAMENT:
        return
    names = Pairing.objects.filter(match=match.id).values_list("south__name", "north__name")
    for south, north in names:
        match.south_name = _numbered(match.south, south)
        match.north_name = _numbered(match.north, north)


def _numbered(player: Player | None, entered_as: str) -> str:
    """Blank if the player's own name will do, or if the entry has yet to follow a new one."""
    return entered_as if player and entered_as.startswith(f"{player.name} (") else ""


def show_in_play(player: Player) -> None:
    """Call it once their entries have a new name, which a match in memory has without a number."""
    for entry in Entry.objects.filter(player=player).exclude(name=player.name):
        in_play = Pairing.objects.filter(Q(south=entry) | Q(north=entry), result="")
        for id in list(in_play.values_list("match", flat=True)):
            _rename(id, Person(player.pk, entry.name))


def _rename(id: str, person: Person) -> None:
    act(store.load(id), lambda match, now: transitions.rename(match, person))
