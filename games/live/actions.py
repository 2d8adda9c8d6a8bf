"""What views and other apps do to matches, from a thread. Each may raise a `Refusal`."""

from typing import Annotated

from asgiref.sync import async_to_sync
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace
from pydantic import Field, StrictBool

from engine.computer.levels import LEVELS
from engine.game import RuleSet
from games.core.api import Body
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.live import store, transitions
from games.live.bus import Revoked
from games.live.creation import HostsSide, new_match, require_playable, require_ratable
from games.live.heartbeat import judging_time
from games.live.match import LiveMatch, OfferKind, Person
from games.live.messages import Action, Answer, Offer
from games.live.room import Transition, rooms
from games.live.signals import computer_asked, rematch_asked
from games.matches import lists
from games.matches.clocks import Clock
from games.matches.judging import game_from
from games.matches.models import now
from games.matches.terms import Origin
from games.players.credentials import known_actor, new_guest
from games.players.models import Player
from games.players.names import choose_name, require_may_bear, require_may_rename
from games.players.spelling import clean_name

NEW_MATCHES = RateLimit(600, 10, _("new matches"))


class Terms(Body):
    rules: RuleSet = RuleSet.QUICK
    side: HostsSide = "random"
    clock: Clock | None = None
    fen: str | None = None
    private: StrictBool = False
    rated: StrictBool = False
    computer: Annotated[int, Field(strict=True, ge=1, le=len(LEVELS))] | None = None


def act(match: LiveMatch, transition: Transition) -> LiveMatch:
    """Apply a transition in the match's room, which lives on the event loop."""
    return async_to_sync(rooms.act)(match.id, transition, match)


def host(request: HttpRequest, terms: Terms) -> tuple[LiveMatch, Person, str | None]:
    """The new match, its host, and their token if they have just been given one."""
    game = game_from(terms.fen, terms.rules)
    require_playable(game)
    computer = _computer_for(terms)
    NEW_MATCHES.spend(request)
    known = known_actor(request)
    if terms.rated:
        _require_fit_to_rate(terms)
        require_ratable(known)
    with transaction.atomic():
        player, token = (known, None) if known else new_guest(request)
        person = Person.of(player)
        match = new_match(person, terms.side, game, terms.clock, terms.private, now())
        match = replace(match, rated=terms.rated)
        if computer:
            match = transitions.join(replace(match, origin=Origin.COMPUTER), computer, now())
        store.create(match)
    if computer:
        tell_of_new(match)
    return match, person, token


def tell_of_new(match: LiveMatch) -> None:
    async_to_sync(_tell_of_new)(match)


async def _tell_of_new(match: LiveMatch) -> None:
    store.tell_of_changes([match])


def _require_fit_to_rate(terms: Terms) -> None:
    if terms.fen is not None:
        raise Refusal("invalid", _("A rated game cannot start from a set position."), 422)
    if terms.computer is not None or terms.side == "both":
        raise Refusal("invalid", _("A rated game is between two members."), 422)


def _computer_for(terms: Terms) -> Person | None:
    if terms.computer is None:
        return None
    if terms.side in ("none", "both"):
        raise Refusal("invalid", _("Against the computer, you play South or North."), 422)
    computer_asked.send(LiveMatch)
    return Person.of(Player.objects.get(computer_level=terms.computer))


def join(request: HttpRequest, id: str, name: str = "") -> tuple[LiveMatch, Person, str | None]:
    name = name.strip() and clean_name(name)
    player, token = known_actor(request), None
    moment, match = judging_time(), store.load(id)
    if player and (player.is_member or match.seat_of(player.pk)):
        name = ""
    elif match.rated:
        transitions.require_free_seat(match, player.pk if player else None, moment)
        require_ratable(player)
    if player and match.reserved_for == player.pk:
        rematch_asked.send(LiveMatch, player=player.pk, opponent=match.host)
    if name:
        require_may_bear(player, name)
        require_may_rename(player, name)
    if player is None:
        # Check first, so that a visitor who comes too late is not made a guest.
        transitions.require_free_seat(match, None, moment)
        player, token = new_guest(request)
    person = Person(player.pk, name or player.name)
    match = act(match, lambda match, now: transitions.join(match, person, now))
    # Only now, since a join that is refused must change nothing.
    if name:
        choose_name(player, name)
    return match, person, token


def act_on_unfinished(player: Player, transition: Transition) -> None:
    for id in list(lists.unfinished(player).values_list("id", flat=True)):
        act(store.load(id), transition)


def show_new_name(player: Player, **_signal: object) -> None:
    person = Person.of(player)
    act_on_unfinished(player, lambda match, now: transitions.rename(match, person))


def close_revoked_sockets(player_id: int, **_signal: object) -> None:
    async_to_sync(rooms.announce)(Revoked(player_id))


def asks_for_rematch(action: Action) -> bool:
    match action:
        case Offer(OfferKind.REMATCH) | Answer(OfferKind.REMATCH, True):
            return True
    return False


def require_rematch_welcome(match: LiveMatch, player: int | None) -> None:
    for opponent in (match.south, match.north):
        if match.seat_of(player) and opponent and opponent.id != player:
            rematch_asked.send(LiveMatch, player=player, opponent=opponent.id)
