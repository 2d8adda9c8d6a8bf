"""Making, keeping, cancelling and accepting a seek, for the pages and the API alike."""

import secrets

import msgspec
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from pydantic import StrictBool

from engine.game import RuleSet
from engine.position import Side
from games.api import Body
from games.live.creation import require_ratable
from games.live.seating import NEW_MATCHES, Days, Minutes
from games.lobby.models import LONGEST_SILENCE, Fate, Seek
from games.lobby.pairing import one_at_a_time, open_to, pair_with_closest, start_match
from games.matches.models import Match, could_be_an_id, now
from games.matches.terms import SECOND, Status, TimeControl
from games.players.credentials import known_actor, new_guest, viewer
from games.players.models import Player
from games.rate_limits import RateLimit
from games.ratings.standing import rating_of
from games.refusal import Refusal
from games.sql import insert

MOST_AT_ONCE = 5
MOST_LISTED = 30
NOTED_EVERY = SECOND
"""However fast a seek is polled, it is written no more often than this."""

NEW_SEEKS = RateLimit(600, 10, _("seeks"))
NEW_SEEKS_OF_A_PLAYER = RateLimit(60, 10, _("seeks"), per_address=False)


class SeekTerms(Body):
    rules: RuleSet = RuleSet.QUICK
    clock: Minutes | Days | None = None
    rated: StrictBool = False


def terms_of(seek: Seek) -> SeekTerms:
    clock = msgspec.to_builtins(seek.control)
    return SeekTerms(rules=RuleSet(seek.rules), clock=clock, rated=seek.rated)


def make(
    request: HttpRequest, terms: SeekTerms, challenged: Player | None = None
) -> tuple[Seek, str | None]:
    """The seek, paired already if it can be, and its owner's token if they are new."""
    NEW_SEEKS.spend(request)
    player, token = _seeker(request, terms.rated)
    NEW_SEEKS_OF_A_PLAYER.spend(request, str(player.pk))
    rating = rating_of(player, terms.rules)
    control = TimeControl(**terms.clock.model_dump()) if terms.clock else None
    seek = Seek(
        key=secrets.token_hex(12),
        player=player,
        challenged=challenged,
        rules=terms.rules.value,
        clock=msgspec.json.encode(control).decode(),
        rated=terms.rated,
        rating=round(rating.value),
        is_provisional=rating.is_provisional,
    )
    with one_at_a_time():
        return _enter(seek), token


def own(request: HttpRequest, key: str) -> Seek:
    """The key is a secret, so it is enough alone. It is no use to another player."""
    asker = viewer(request)
    seek = Seek.objects.filter(key=key).first() if could_be_an_id(key) else None
    if seek is None or (asker and asker.pk != seek.player_id):
        raise Refusal("not_found", _("There is no such seek. It may have ended long ago."), 404)
    return seek


def keep_alive(seek: Seek) -> None:
    if seek.status is Fate.OPEN and now() - seek.heard_at >= NOTED_EVERY:
        with one_at_a_time():
            if Seek.waiting().filter(pk=seek.pk).update(heard_at=now()):
                seek.heard_at = now()
            else:
                seek.refresh_from_db()


def cancel(request: HttpRequest, key: str) -> Seek:
    """Too late for one that has been paired, whose `game` then says where to go."""
    known_actor(request)
    seek = own(request, key)
    with one_at_a_time():
        Seek.objects.filter(pk=seek.pk, fate=Fate.OPEN).update(fate=Fate.ENDED)
        seek.refresh_from_db()
    return seek


def listed_for(player: Player | None) -> list[Seek]:
    """Oldest first, so that a new one moves no other from under a thumb."""
    return list(open_to(player).filter(challenged=None).order_by("number")[:MOST_LISTED])


def accept(request: HttpRequest, number: int) -> tuple[str, str | None]:
    """The match's id, and the player's token if they are new."""
    # Whoever comes too late need not become a guest.
    is_rated = _offered(known_actor(request), number).rated
    NEW_MATCHES.spend(request)
    player, token = _seeker(request, is_rated)
    with one_at_a_time():
        seek = _offered(player, number)
        start_match(seek, player)
    return seek.game, token


def _seeker(request: HttpRequest, is_rated: bool) -> tuple[Player, str | None]:
    known = known_actor(request)
    if is_rated:
        require_ratable(known)
    return (known, None) if known else new_guest(request)


def _enter(seek: Seek) -> Seek:
    """A second tab, a double click or a request sent again gets the seek that is there already."""
    seek.made_at = seek.heard_at = now()
    others = Seek.objects.filter(player=seek.player, heard_at__gt=now() - LONGEST_SILENCE)
    for other in others:
        if (other.challenged_id, terms_of(other)) != (seek.challenged_id, terms_of(seek)):
            continue
        if other.status is Fate.OPEN:
            other.heard_at = seek.heard_at
            other.save(update_fields=["heard_at"])
            return other
        if other.game and _is_yet_to_begin(Match.find(other.game)):
            return other
    if sum(other.status is Fate.OPEN for other in others) >= MOST_AT_ONCE:
        message = _("The limit is %(most)d seeks and challenges at once. Cancel one first.")
        raise Refusal("too_many_seeks", message, 429, most=MOST_AT_ONCE)
    insert(seek)
    if seek.challenged is None:
        pair_with_closest(seek)
    return seek


def _is_yet_to_begin(match: Match) -> bool:
    return match.status == Status.PLAYING and len(match.moves) < len(Side)


def _offered(player: Player | None, number: int) -> Seek:
    seek = open_to(player).filter(number=number).first()
    if seek is None:
        raise Refusal("gone", _("That game is no longer on offer."))
    return seek
