"""The tournaments in which a player waits for a round, wherever on the site they are."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.core.statements import Blank, composed_once
from games.matches.models import now
from games.matches.terms import MINUTE, Status
from games.players.models import Player
from games.tournaments.models import Pairing, Tournament
from games.tournaments.terms import State

MOST_FOLLOWED = 5
SOON = 30 * MINUTE
LONGEST_PAUSE = 180 * MINUTE
"""A tournament with no time set, in which nothing has begun for this long, may be abandoned."""


@dataclass(frozen=True)
class Wait:
    tournament: str
    known_game: str | None
    """A game that they have begun, or have days to begin, so that it does not call them."""
    is_imminent: bool
    """Whether the next round is worth keeping a screen awake for."""


def waits_of(player: Player, apart_from_match: str | None = None) -> list[Wait]:
    unfinished = list(Tournament.objects.raw(*_entered(player.pk)))
    if unfinished and apart_from_match:
        its_own = Pairing.objects.filter(_seats(player), match=apart_from_match)
        followed = set(its_own.values_list("tournament", flat=True))
        unfinished = [one for one in unfinished if one.id not in followed]
    return [_wait(one, player) for one in unfinished[:MOST_FOLLOWED]]


@composed_once
def _entered(player: Blank) -> QuerySet[Tournament]:
    entered = Tournament.objects.filter(entries__player=player, entries__state=State.ACTIVE)
    unfinished = entered.filter(status__in=(Status.WAITING, Status.PLAYING))
    return unfinished.order_by("-created_at")[: MOST_FOLLOWED + 1]  # One may be left out.


def _wait(tournament: Tournament, player: Player) -> Wait:
    theirs = tournament.pairings.filter(_seats(player))
    last = theirs.select_related("match").order_by("round").last()
    match = last.match if last else None
    if tournament.clock_days:
        return Wait(tournament.id, match.id if match else None, is_imminent=False)
    has_moved = match and len(match.moves) > (0 if match.south_id == player.pk else 1)
    if tournament.next_round_at:
        is_imminent = tournament.next_round_at < now() + SOON
    else:
        is_imminent = (match.started_at if match else tournament.created_at) > now() - LONGEST_PAUSE
    return Wait(tournament.id, match.id if match and has_moved else None, is_imminent)


def _seats(player: Player) -> Q:
    return Q(match__south=player) | Q(match__north=player)
