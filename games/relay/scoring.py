"""What a scorer does beside entering moves, which go over the socket as at one device."""

from typing import Literal

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace
from pydantic import StrictBool

from engine.game import Game, RuleSet
from engine.outcome import Reason
from engine.position import Side
from games.computer.models import StoredAnalysis
from games.computer.presence import require_computer
from games.core.api import Body
from games.core.refusal import Refusal
from games.core.text import one_line
from games.live import store, transitions
from games.live.actions import NEW_MATCHES, act, tell_of_new
from games.live.creation import new_match
from games.live.match import LiveMatch, Person
from games.matches.models import now
from games.matches.terms import Millis, Origin
from games.players.credentials import known_actor, new_guest
from games.players.models import Player
from games.players.spelling import clean_name
from games.relay import roles
from games.relay.messages import Commentary
from games.relay.models import Relay
from games.relay.revisions import revise

LONGEST_EVENT = 60


class Billing(Body):
    """Who plays, and where."""

    south: str
    north: str
    event: str = ""

    def fields(self) -> dict[str, Person | str]:
        """As a `LiveMatch` holds them, or a refusal."""
        if len(event := one_line(self.event)) > LONGEST_EVENT:
            message = _("An event's name can have at most %(most)d characters.")
            raise Refusal("event_too_long", message, 422, most=LONGEST_EVENT)
        south, north = (Person.called(clean_name(name)) for name in (self.south, self.north))
        return {"south": south, "north": north, "event": event}


class RelayTerms(Billing):
    rules: RuleSet = RuleSet.QUICK
    private: StrictBool = True


class Ending(Body):
    winner: Side | None
    reason: Literal["resignation", "timeout", "agreement"]
    version: int | None = None


def start(request: HttpRequest, terms: RelayTerms) -> tuple[LiveMatch, Person, str | None]:
    """The new match, its scorer, and their token if they have just been given one."""
    fields, known = terms.fields(), known_actor(request)
    if not terms.private and not (known and known.is_member):
        raise Refusal("members_only", _("Only a member can list a relayed game."), 403)
    NEW_MATCHES.spend(request)
    with transaction.atomic():
        player, token = (known, None) if known else new_guest(request)
        scorer = Person.of(player)
        match = new_match(scorer, "both", Game.new(terms.rules), None, terms.private, now())
        match = replace(match, origin=Origin.RELAY, **fields)
        store.create(match)
        Relay.objects.create(match_id=match.id)
    tell_of_new(match)
    return match, scorer, token


def rebill(id: str, player: Player | None, billing: Billing) -> LiveMatch:
    roles.require_scorer(roles.find(id), player)
    fields = billing.fields()
    return act(store.load(id), lambda match, now: transitions.changed(match, **fields))


def take_down(id: str) -> None:
    """For a moderator. A match that is unlisted can never be listed again."""
    fields = Billing(south="South", north="North").fields()
    act(store.load(id), lambda match, now: transitions.changed(match, private=True, **fields))


def record_result(id: str, player: Player | None, ending: Ending) -> LiveMatch:
    roles.require_scorer(roles.find(id), player)
    if (ending.winner is None) != (ending.reason == "agreement"):
        raise Refusal("invalid", _("Only an agreed draw has no winner."), 422)
    return act(store.load(id), lambda match, now: _ended(match, ending, now))


def _ended(match: LiveMatch, ending: Ending, now: Millis) -> LiveMatch:
    winner, reason = ending.winner, Reason(ending.reason)
    if match.result and (match.result.winner, match.result.reason) == (winner, reason):
        return match
    transitions.require_playing(match)
    if ending.version is not None and ending.version < match.board_version:
        raise Refusal("stale", _("The board has changed since that result was chosen."))
    return transitions.decided(match, winner, reason, now)


def show_engine(id: str, player: Player | None, is_on: bool) -> Commentary:
    def change(relay: Relay) -> None:
        roles.require_scorer(relay, player)
        if is_on:
            require_computer()
        relay.shows_engine = is_on

    return revise(id, change)


def forget_analysis(after: LiveMatch, **_signal: object) -> None:
    """A correction has put the game back in play, so it may end with other moves."""
    if after.result is None:
        StoredAnalysis.objects.filter(match_id=after.id).delete()


def carry_to_rematch(before: LiveMatch, after: LiveMatch, **_signal: object) -> None:
    """The next game keeps the commentator, and the engine's view if it was on."""
    if after.origin is Origin.RELAY and after.rematch and not before.rematch:
        kept = Relay.objects.values("shows_engine", "commentator_id").get(pk=after.id)
        Relay.objects.create(match_id=after.rematch, **kept)
