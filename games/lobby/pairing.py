"""Who may meet whom, and the making of their match."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Abs

from engine.game import Game, RuleSet
from games.core.locks import lock_until_commit
from games.live import creation, store
from games.live.bus import Hint
from games.live.match import Person
from games.lobby.models import Block, Fate, Seek
from games.matches.models import now
from games.matches.terms import Origin
from games.players.models import Player
from games.updates.topics import publish


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Every change to a seek is made in here, whichever process makes it.

    Locks on rows would not do: two seeks that arrive together would each find nobody, and wait.
    """
    with transaction.atomic():
        lock_until_commit("lobby")
        yield


def change(seeks: QuerySet[Seek], **fields: object) -> None:
    """Update seeks, and tell the pages that show them."""
    if found := list(seeks):
        Seek.objects.filter(pk__in=[seek.pk for seek in found]).update(**fields)
        lists = {seek.challenged_id for seek in found}
        publish(*(Hint(f"seek:{seek.key}") for seek in found), *map(list_changed, lists))


def list_changed(challenged: int | None) -> Hint:
    return Hint("me:challenges", challenged) if challenged else Hint("lobby")


def open_to(player: Player | None) -> QuerySet[Seek]:
    """The seeks and challenges that a player could accept, were they a member."""
    seeks = Seek.waiting().filter(is_paused=False, player__is_active=True).select_related("player")
    if player is None:
        return seeks.filter(challenged=None)
    return seeks.filter(Q(challenged=None) | Q(challenged=player)).exclude(
        Q(player=player)
        | Q(player__in=Block.objects.filter(player=player).values("blocked"))
        | Q(player__in=Block.objects.filter(blocked=player).values("player"))
    )


def pair_with_closest(seek: Seek) -> None:
    """Any opponent is better than none, so ratings only choose among those who wait."""
    if seek.challenged_id or seek.is_paused:
        return
    same_terms = open_to(seek.player).filter(seek.same_terms)
    if other := same_terms.order_by(Abs(F("rating") - seek.rating), "number").first():
        start_match(other, seek.player, seek)


def start_match(seek: Seek, opponent: Player, opponents_seek: Seek | None = None) -> str:
    """Returns its id. The two players' other seeks end, so that nobody is paired twice."""
    one, other = Person.of(seek.player), Person.of(opponent)
    south, north = (one, other) if secrets.randbits(1) else (other, one)
    game = Game.new(RuleSet(seek.rules))
    match = creation.paired(south, north, Origin.SEEK, game, seek.control, now(), seek.rated)
    store.create(match)
    met = [seek, opponents_seek] if opponents_seek else [seek]
    change(Seek.objects.filter(pk__in=[each.pk for each in met]), fate=Fate.PAIRED, game=match.id)
    change(Seek.objects.filter(player__in=(one.id, other.id), fate=Fate.OPEN), fate=Fate.ENDED)
    publish(Hint("me:games", one.id), Hint("me:games", other.id), Hint("live"))
    publish(*(Hint("me:board", each.player_id, {"game": match.id}) for each in met))
    for each in met:
        each.fate, each.game_id = Fate.PAIRED, match.id
    return match.id
