"""Playing again: a match that is reserved for a friend, of which a pair has one at a time."""

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.database import readers
from games.core.jobs import spawn
from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.friends import people
from games.live import creation, offers, store, transitions
from games.live.actions import act, tell_of_new
from games.live.bus import Hint
from games.live.heartbeat import judging_time
from games.live.match import LiveMatch, OfferKind, Person
from games.live.room import rooms
from games.live.rows import from_row
from games.live.signals import rematch_asked
from games.lobby.models import Block
from games.lobby.pairing import one_at_a_time
from games.matches.indexes import REMATCH_OFFERED
from games.matches.models import Match, now
from games.matches.terms import Millis, Origin, Status
from games.players.credentials import known_actor
from games.players.models import Player
from games.updates.topics import publish

INVITES = RateLimit(10, 60, _("invites to one player"), per_address=False)


def play_again(request: HttpRequest, id: str) -> tuple[LiveMatch, Person]:
    """The next match with the opponent of match `id`. If they have asked too, it starts."""
    player, row = known_actor(request), Match.find(id)
    if player is None or player.pk not in (row.south_id, row.north_id):
        raise Refusal("not_seated", _("You are watching this match, not playing in it."), 403)
    friend = people.opponent_in(row, player)
    last = people.last_match(player, friend) if friend else None
    if friend is None or last is None:
        message = _("You can play again with a friend whom you invited, or who invited you.")
        raise Refusal("not_a_friend", message, 403)

    person = Person.of(player)
    _require_welcome(player, friend)
    if last.offer_kind:
        act(from_row(last), lambda match, now: _settle_rematch(match, player.pk, now))
    # Blocks are made under the same lock, so none can slip in between the check and the invite.
    with one_at_a_time():
        _require_welcome(player, friend)
        unfinished = people.unfinished_with_friends(player)
        found = people.next_match(unfinished, player, friend, last.started_at)
        match = from_row(found) if found else None
        if is_new := match is None or _has_lapsed(match):
            INVITES.spend(request, f"{player.pk} {friend}")
            match = creation.reserved(from_row(last), person, now())
            store.create(match)
    assert match is not None
    if is_new:
        tell_of_new(match)
    elif match.reserved_for == player.pk:
        match = act(match, lambda match, now: transitions.join(match, person, now))
    return match, person


def decline(player: Player | None, id: str, and_block: bool = False) -> LiveMatch:
    """An invite that has ended may be declined too, so that its sender can still be blocked."""
    match = store.load(id)
    if player is None or match.reserved_for != player.pk or match.host is None:
        raise Refusal("not_found", _("No such invite is waiting for you."), 404)
    if and_block:
        with one_at_a_time():
            Block.objects.get_or_create(player=player, blocked_id=match.host)
            publish(Hint("lobby"), Hint("me:games", player.pk), Hint("me:games", match.host))
    match = act(match, lambda match, now: _declined(match, player.pk))
    if and_block:
        cancel_unwelcome(player)
    return match


def cancel_unwelcome(player: Player, **_signal: object) -> None:
    """End the invites and rematch offers that cross a block, and any second invite of a pair."""
    apart = people.kept_apart_from(player)
    seen: set[int | None] = set(apart)
    for row in people.unfinished_with_friends(player):
        if row.reserved_for_id is not None:
            if (friend := people.opponent_in(row, player)) in seen:
                act(from_row(row), _cancelled)
            seen.add(friend)
    for between in (Q(south=player, north__in=apart), Q(north=player, south__in=apart)):
        for row in Match.objects.filter(REMATCH_OFFERED, between):
            act(from_row(row), lambda match, now: offers.closed(match))


def notice_rematches(matches: list[LiveMatch], **_signal: object) -> None:
    """A rematch that starts is the game that an invite between its players was asking for."""
    for match in matches:
        if match.rematch and match.origin is Origin.FRIEND:
            spawn(_cancel_superseded(match.rematch))


async def _cancel_superseded(rematch: str) -> None:
    for id in await readers.run(_superseded_by, rematch):
        await rooms.act(id, _cancelled)


def _superseded_by(rematch: str) -> list[str]:
    row = Match.find(rematch)
    pair = (row.south_id, row.north_id)
    invites = Match.objects.filter(reserved_for__in=pair, host__in=pair, status=Status.WAITING)
    return list(invites.filter(started_at__lte=row.started_at).values_list("id", flat=True))


def follow_to_account(heir: Player, **_signal: object) -> None:
    """The account may have a block, or a reserved match of its own, with the same friend."""
    cancel_unwelcome(heir)


def _declined(match: LiveMatch, player: int) -> LiveMatch:
    return transitions.abort(match, player) if match.status is Status.WAITING else match


def _cancelled(match: LiveMatch, now: Millis) -> LiveMatch:
    return transitions.aborted(match) if match.status is Status.WAITING else match


def _has_lapsed(match: LiveMatch) -> bool:
    return transitions.expire(match, judging_time()).status is Status.ABORTED


def _settle_rematch(last: LiveMatch, player: int, now: Millis) -> LiveMatch:
    """Accept the friend's offer of a rematch, or withdraw one's own in favour of the invite."""
    if last.offer is None:
        return last
    is_theirs = last.offer.by is not transitions.side_of(last, player)
    return offers.answer(last, player, OfferKind.REMATCH, is_theirs, None, now)


def _require_welcome(player: Player, friend: int) -> None:
    if not Player.objects.filter(pk=friend, is_active=True).exists():
        raise Refusal("player_gone", _("This player has left the site."), 410)
    rematch_asked.send(LiveMatch, player=player.pk, opponent=friend)
