"""Making, keeping, cancelling and accepting a seek, for the pages and the API alike."""

import secrets

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from pydantic import StrictBool

from engine.game import RuleSet
from engine.position import Side
from games.core.api import Body
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.live.actions import NEW_MATCHES
from games.live.creation import require_ratable
from games.lobby.models import LONGEST_SILENCE, Fate, Seek
from games.lobby.pairing import (
    change,
    list_changed,
    one_at_a_time,
    open_to,
    pair_with_closest,
    start_match,
)
from games.matches.clocks import Clock
from games.matches.models import Match, clock_columns, could_be_an_id, now
from games.matches.terms import SECOND, Status
from games.players.credentials import known_actor, new_guest, viewer
from games.players.models import Player
from games.ratings.standing import rating_of
from games.updates.topics import publish

MOST_AT_ONCE = 5
MOST_LISTED = 30
NOTED_EVERY = SECOND
"""However fast a seek is polled, it is written no more often than this."""

NEW_SEEKS = RateLimit(600, 10, _("seeks"))
NEW_SEEKS_OF_A_PLAYER = RateLimit(60, 10, _("seeks"), per_address=False)


class SeekTerms(Body):
    rules: RuleSet = RuleSet.QUICK
    clock: Clock | None = None
    rated: StrictBool = False


def terms_of(seek: Seek) -> SeekTerms:
    return SeekTerms(rules=RuleSet(seek.rules), clock=seek.control, rated=seek.rated)


def make(
    request: HttpRequest, terms: SeekTerms, challenged: Player | None = None
) -> tuple[Seek, str | None]:
    """The seek, paired already if it can be, and its owner's token if they are new."""
    NEW_SEEKS.spend(request)
    player, token = _seeker(request, terms.rated)
    NEW_SEEKS_OF_A_PLAYER.spend(request, str(player.pk))
    rating = rating_of(player, terms.rules)
    seek = Seek(
        key=secrets.token_hex(12),
        player=player,
        challenged=challenged,
        rules=terms.rules.value,
        rated=terms.rated,
        rating=round(rating.value),
        is_provisional=rating.is_provisional,
        **clock_columns(terms.clock),
    )
    with one_at_a_time():
        return _enter(seek), token


def own(request: HttpRequest, key: str) -> Seek:
    """The key is a secret, so it needs no credentials. With another player's, it is refused."""
    asker = viewer(request)
    seek = Seek.objects.filter(key=key).first() if could_be_an_id(key) else None
    if seek is None or (asker and asker.pk != seek.player_id):
        raise Refusal("not_found", _("There is no such seek. It may have ended long ago."), 404)
    return seek


def keep_alive(seek: Seek) -> None:
    """Note that its owner still waits, or end it if it has lapsed. `fate` is then up to date."""
    waiting = Seek.waiting().filter(pk=seek.pk)
    if seek.fate != Fate.OPEN or (now() - seek.heard_at < NOTED_EVERY and waiting.exists()):
        return
    with one_at_a_time():
        if not waiting.update(heard_at=now()):
            _end(seek)


def resume(seek: Seek) -> None:
    change(Seek.objects.filter(pk=seek.pk, is_paused=True), is_paused=False)
    seek.refresh_from_db()
    if seek.fate == Fate.OPEN:
        pair_with_closest(seek)


def cancel(request: HttpRequest, key: str) -> Seek:
    """A seek that has been paired stays so, and its `game` says where to go."""
    known_actor(request)
    seek = own(request, key)
    with one_at_a_time():
        _end(seek)
    return seek


def listed_for(player: Player | None) -> list[Seek]:
    """Oldest first, so that a new one moves no other from under a thumb."""
    return list(open_to(player).filter(challenged=None).order_by("number")[:MOST_LISTED])


def accept(request: HttpRequest, number: int) -> tuple[str, str | None]:
    """The match's id, and the player's token if they are new. A repeat gets the same match."""
    # Read the seek first: if a repeat of this request has taken it, that guest is then known.
    listed = open_to(None).filter(number=number).first()
    player, token = known_actor(request), None
    if player is None:
        if listed is None:
            raise _gone()
        player, token = _seeker(request, listed.rated)
    with one_at_a_time():
        return _match_accepted_by(player, number) or _take(request, player, number), token


def _seeker(request: HttpRequest, is_rated: bool) -> tuple[Player, str | None]:
    known = known_actor(request)
    if is_rated:
        require_ratable(known)
    return (known, None) if known else new_guest(request)


def _enter(seek: Seek) -> Seek:
    """A second tab, a double click or a request sent again gets the seek that is there already."""
    seek.made_at = seek.heard_at = now()
    waiting = Seek.waiting().filter(player=seek.player)
    if other := waiting.filter(seek.same_terms).first():
        waiting.filter(pk=other.pk).update(heard_at=now())
        resume(other)
        return other
    lately = Seek.objects.filter(player=seek.player, heard_at__gt=now() - LONGEST_SILENCE)
    for other in lately.filter(seek.same_terms, fate=Fate.PAIRED):
        if other.game and _is_yet_to_begin(other.game):
            return other
    if waiting.filter(is_paused=False).count() >= MOST_AT_ONCE:
        message = _("The limit is %(most)d seeks and challenges at once. Cancel one first.")
        raise Refusal("too_many_seeks", message, 429, most=MOST_AT_ONCE)
    seek.save()
    pair_with_closest(seek)
    if seek.fate == Fate.OPEN:
        publish(list_changed(seek.challenged_id))
    return seek


def _end(seek: Seek) -> None:
    change(Seek.objects.filter(pk=seek.pk, fate=Fate.OPEN), fate=Fate.ENDED)
    seek.refresh_from_db()


def _is_yet_to_begin(match: Match) -> bool:
    return match.status == Status.PLAYING and len(match.moves) < len(Side)


def _match_accepted_by(player: Player, number: int) -> str | None:
    seated = Q(game__south=player) | Q(game__north=player)
    seek = Seek.objects.filter(seated, number=number).exclude(player=player).first()
    return seek.game_id if seek else None


def _take(request: HttpRequest, player: Player, number: int) -> str:
    seek = open_to(player).filter(number=number).first()
    if seek is None:
        raise _gone()
    if seek.rated:
        require_ratable(player)
    NEW_MATCHES.spend(request)
    return start_match(seek, player)


def _gone() -> Refusal:
    return Refusal("gone", _("That game is no longer on offer."))
