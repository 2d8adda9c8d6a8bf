"""Getting a lost seat back: the opponent sends a link, and the old browser can undo what it did.

The site cannot know who opens the link. That is why a moved seat counts in no score, hears no
earlier chat, and can always be taken back by whoever had it before.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any

from django.core.signing import BadSignature, Signer
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from engine.position import Side
from games.core.json_lines import json_lines
from games.core.links import link_to
from games.core.locks import named_lock
from games.core.refusal import Refusal
from games.core.statements import Blank, composed_once
from games.friends.models import SeatLink
from games.live import reseating, store, transitions
from games.live.actions import act
from games.live.bus import Hint
from games.live.creation import INVITE_LASTS
from games.live.match import LiveMatch, Person
from games.matches.models import now
from games.matches.terms import DAY, Origin, Status
from games.players.credentials import known_actor, new_guest
from games.players.models import Player
from games.players.names import choose_name
from games.updates.topics import publish

TOLD_FOR = 14 * DAY
"""How long the home page of the old browser says that its seat was moved."""
MOST_TOLD = 3
_SALT = "games.friends.seats"


def context(match: LiveMatch, viewer: int | None) -> dict[str, bool]:
    """What templates/friends/seat.html and seat_menu_item.html need."""
    if match.origin is not Origin.FRIEND or match.rated or viewer is None:
        return {}
    if match.seat_of(viewer) is None:
        return {"has_lost_seat": match.seat_moved and _lost_by(viewer, match.id) is not None}
    if match.status not in (Status.WAITING, Status.PLAYING):
        return {}
    opponent = match.player(transitions.side_of(match, viewer).opponent)
    return {"may_send_seat": opponent is None or _is_guest(opponent.id)}


def has_lost_seat(player: Player) -> bool:
    return _lost(player.pk).exists()


def lost_lately(player: Player) -> list[str]:
    """The ids of the matches."""
    return [id for (id,) in _lost_since(player.pk, now() - TOLD_FOR).rows()]


@composed_once
def _lost_since(player: Blank, since: Blank) -> QuerySet[SeatLink, Any]:
    links = _lost(player).filter(
        Q(side=Side.SOUTH, match__south_since__gt=since)
        | Q(side=Side.NORTH, match__north_since__gt=since)
    )
    return links.order_by("-pk").values_list("match")[:MOST_TOLD]


# The opponent's part


def seat_to_send(match: LiveMatch, sender: Player | None) -> tuple[Side, Person]:
    """The seat that this player may send a link to, and who has it now."""
    side = transitions.side_of(match, sender.pk if sender else None).opponent
    reseating.require_movable(match)
    holder = match.player(side)
    assert holder is not None
    if not _is_guest(holder.id):
        raise Refusal("has_account", _("Your opponent has an account, and can simply log in."))
    return side, holder


def open_link(match: LiveMatch, side: Side, holder: Person) -> SeatLink | None:
    links = SeatLink.objects.filter(match_id=match.id, side=side, holder=holder.id)
    return links.filter(expires_at__gt=now()).first()


def issue(id: str, sender: Player | None) -> SeatLink:
    """Asking again gives the same link, which may already be on its way."""
    with _lock(id):
        match = store.load(id)
        side, holder = seat_to_send(match, sender)
        if link := open_link(match, side, holder):
            return link
        links = SeatLink.objects.filter(match_id=id, side=side)
        # Otherwise a link that was used would work again, were the seat to return to its holder.
        links.update(expires_at=0)
        link = links.filter(holder=holder.id).first() or SeatLink(
            match_id=id, side=side, holder_id=holder.id, held_since=match.since(side)
        )
        link.expires_at = now() + INVITE_LASTS
        link.save()
        return link


def cancel(id: str, sender: Player | None) -> None:
    with _lock(id):
        side, _holder = seat_to_send(store.load(id), sender)
        SeatLink.objects.filter(match_id=id, side=side).update(expires_at=0)


def address_of(request: HttpRequest, link: SeatLink) -> str:
    # The key goes in the query, since proxies and logs keep paths.
    key = Signer(salt=_SALT, sep=".").sign(f"{link.pk}-{link.expires_at}")
    return link_to(request, reverse("take_seat", args=[link.match_id], query={"key": key}))


# The part of whoever opens the link


def behind(id: str, key: str, viewer: Player | None) -> tuple[LiveMatch, SeatLink]:
    """Refuse unless the viewer could use the link, or has its seat already. Nothing changes."""
    match, player = store.load(id), viewer.pk if viewer else None
    try:
        number, expires_at = map(int, Signer(salt=_SALT, sep=".").unsign(key).split("-"))
        link = SeatLink.objects.select_related("holder").get(pk=number, match_id=id)
    except (BadSignature, SeatLink.DoesNotExist):
        raise reseating.link_spent() from None
    if match.seat_of(player) != link.side:
        if not now() < expires_at == link.expires_at or not _is_guest(link.holder_id):
            raise reseating.link_spent()
        reseating.require_may_take(match, Side(link.side), link.holder_id, player)
    return match, link


def take(request: HttpRequest, id: str, key: str) -> tuple[LiveMatch, Person, str | None]:
    """As `games.live.actions.join`. A new guest gets the name that went with the seat."""
    player, token = known_actor(request), None
    with _lock(id):
        match, link = behind(id, key, player)
        if player is None:
            player, token = new_guest(request)
            with suppress(Refusal):  # A member may have signed up with it since.
                choose_name(player, link.holder.name)
        person, side, holder = Person.of(player), Side(link.side), link.holder_id
        match = act(match, lambda match, now: reseating.move_seat(match, side, holder, person, now))
    publish(Hint("me:games", holder))
    return match, person, token


# The old browser's part


def take_back(id: str, player: Player | None) -> tuple[LiveMatch, Person]:
    """Whoever had the seat after this player loses their own right to take it back."""
    with _lock(id):
        match = store.load(id)
        if player and match.seat_of(player.pk):
            return match, Person.of(player)
        link = _lost_by(player.pk, id) if player else None
        if player is None or link is None:
            raise Refusal("not_your_seat", _("You have no seat to take back in this game."), 403)
        person, side, links = Person.of(player), Side(link.side), SeatLink.objects.filter(match=id)
        ousted = match.player(side)
        # Before the seat returns, since that would make its link work again.
        links.update(expires_at=0)
        links.filter(side=side, pk__gt=link.pk).delete()
        since = link.held_since
        match = act(match, lambda match, now: reseating.return_seat(match, side, person, since))
    if ousted:
        publish(Hint("me:games", ousted.id))
    return match, person


def follow_to_account(player: Player, heir: Player, **_signal: object) -> None:
    if heir.is_member:
        SeatLink.objects.filter(holder=player).update(holder=heir, expires_at=0)


def links_file(player: Player) -> Iterator[bytes]:
    return json_lines(SeatLink.objects.filter(holder=player), "match", "side")


def _lost(player: int | Blank) -> QuerySet[SeatLink]:
    is_seated = Q(match__south=F("holder")) | Q(match__north=F("holder"))
    return SeatLink.objects.filter(holder=player, match__seat_moved=True).exclude(is_seated)


def _lost_by(player: int, id: str) -> SeatLink | None:
    return _lost(player).filter(match_id=id).order_by("pk").first()


def _is_guest(player: int) -> bool:
    return Player.objects.filter(pk=player, username=None).exists()


def _lock(id: str) -> AbstractContextManager[None]:
    return named_lock(f"seats of {id}")
