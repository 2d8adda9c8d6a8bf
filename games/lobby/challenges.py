"""Challenges, which are seeks addressed to one member, who may decline or block."""

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.rate_limits import RateLimit
from games.core.refusal import Refusal
from games.live.bus import Hint
from games.lobby import seeks
from games.lobby.models import Block, Fate, Seek
from games.lobby.pairing import change, one_at_a_time, open_to, pair_with_closest
from games.lobby.signals import blocked
from games.matches import lists
from games.matches.models import Match, now
from games.matches.terms import BETWEEN_PEOPLE, Status
from games.players.credentials import known_actor
from games.players.models import Player
from games.updates.topics import publish

MOST_SHOWN = 3
# By address, since a guest who is blocked can come back as another.
CHALLENGES = RateLimit(40, 10, _("challenges to one player"))
CHALLENGES_OF_A_PLAYER = RateLimit(10, 10, _("challenges"), per_address=False)


def make(request: HttpRequest, name: str, terms: seeks.SeekTerms) -> tuple[Seek, str | None]:
    member, challenger = Player.objects.member_named(name), known_actor(request)
    if member is None or not member.is_active:
        raise Refusal("not_found", _("No member of that name can be challenged."), 404)
    if challenger:
        _require_welcome(challenger, member)
        CHALLENGES_OF_A_PLAYER.spend(request, str(challenger.pk))
    CHALLENGES.spend(request, str(member.pk))
    return seeks.make(request, terms, member)


def awaiting(player: Player | None) -> list[Seek]:
    if player is None:
        return []
    return list(open_to(player).filter(challenged=player).order_by("number")[:MOST_SHOWN])


def game_in_play(player: Player) -> Match | None:
    """One that a new game would interrupt: a clock runs in it, or a person sits across from it."""
    is_live = Q(origin__in=BETWEEN_PEOPLE, moved_at__gt=now() - lists.LIVE_FOR)
    seated = lists.unfinished(player).filter(Q(south=player) | Q(north=player))
    in_play = seated.filter(Q(deadline__isnull=False) | is_live, status=Status.PLAYING)
    return in_play.filter(clock_days=None).order_by("moved_at").last()


def decline(player: Player | None, number: int) -> Seek:
    """An ended challenge may be declined too, so that its sender can still be blocked."""
    seek = Seek.objects.filter(number=number, challenged=player).first() if player else None
    if seek is None:
        raise Refusal("not_found", _("You have no such challenge."), 404)
    with one_at_a_time():
        change(Seek.waiting().filter(pk=seek.pk), fate=Fate.DECLINED)
    return seek


def block(player: Player | None, number: int) -> None:
    """Whoever sent the challenge sees only that it was declined."""
    sender = decline(player, number).player
    with one_at_a_time():
        Block.objects.get_or_create(player=player, blocked=sender)
        change(Seek.waiting().filter(player=sender, challenged=player), fate=Fate.DECLINED)
        publish(Hint("lobby"))
    blocked.send(Block, player=player)


def blocks_by(player: Player | None) -> list[Block]:
    if player is None:
        return []
    return list(Block.objects.filter(player=player).select_related("blocked").order_by("-pk"))


def unblock(player: Player | None, number: int) -> None:
    """A block that has gone already is no error, since the request may be a repeat."""
    block = Block.objects.filter(pk=number)
    if player is None or block.exclude(player=player).exists():
        raise Refusal("not_found", _("You have no such block."), 404)
    with one_at_a_time():
        block.filter(player=player).delete()
        publish(Hint("lobby"))
        # The block may have been all that kept two seeks apart.
        for seek in Seek.waiting().filter(player=player, challenged=None):
            pair_with_closest(seek)
            if seek.game_id:
                break


def _require_welcome(challenger: Player, member: Player) -> None:
    if challenger == member:
        raise Refusal("invalid", _("You cannot challenge yourself."), 422)
    if _is_blocked_by(member.pk, challenger.pk):
        raise Refusal("blocked", _("This player is not taking your challenges."), 403)


def forbid_rematch(player: int, opponent: int, **_signal: object) -> None:
    if _is_blocked_by(opponent, player):
        raise Refusal("blocked", _("This player is not taking your offers of a rematch."), 403)


def _is_blocked_by(other: int, asker: int) -> bool:
    """If it is the asker who made the block, this raises a refusal that says how to undo it."""
    between = Q(player=asker, blocked=other) | Q(player=other, blocked=asker)
    blockers = set(Block.objects.filter(between).values_list("player", flat=True))
    if asker in blockers:
        raise Refusal("blocked", _("You have blocked this player. The lobby can undo that."), 403)
    return bool(blockers)
