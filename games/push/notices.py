"""What a player is owed, judged from how things stand now. Nothing here sends anything."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.position import Side
from games.live.match import OfferKind
from games.lobby import challenges
from games.lobby.models import CHALLENGE_LASTS
from games.matches.models import Match, now
from games.matches.terms import BETWEEN_PEOPLE, DAY, MOST_DAYS, Millis, Origin, Status
from games.players.models import Player

CHALLENGES = "challenges"
LONGEST_LIFE = MOST_DAYS * DAY

_TO_MOVE = _("It is your move against %(name)s.")
_TO_WAIT = _("%(name)s moves first.")


class About(NamedTuple):
    player: int
    subject: str
    """A match's id, or `CHALLENGES`. A notice replaces the last one on its subject."""


@dataclass(frozen=True)
class Notice:
    about: About
    number: int
    """A later notice on the same subject has a higher number."""
    title: str | Promise
    body: str | Promise
    path: str
    since: Millis
    """A browser that subscribed after this is not told."""
    until: Millis
    values: dict[str, object] = field(default_factory=dict)


def owed(wanted: set[About]) -> list[Notice]:
    matches = Match.objects.filter(id__in={about.subject for about in wanted})
    matches = matches.filter(origin__in=BETWEEN_PEOPLE).select_related("south", "north", "pairing")
    found = [notice for match in matches for notice in _of_match(match, now())]
    challenged = [about.player for about in wanted if about.subject == CHALLENGES]
    for member in Player.objects.filter(pk__in=challenged):
        found += _of_challenges(member)
    return [notice for notice in found if notice.about in wanted and notice.until > now()]


class _News(NamedTuple):
    number: int
    """Twice the version that it tells of, which leaves the odd numbers for reminders."""
    title: str | Promise
    body: str | Promise
    since: Millis


def _of_match(match: Match, moment: Millis) -> Iterator[Notice]:
    if match.status == Status.WAITING and match.reserved_for_id and match.host:
        title, body = _("%(name)s wants to play again"), _("A seat is kept for you.")
        invite = _News(-1, title, body, match.started_at)
        yield _notice(match, match.reserved_for_id, match.host, invite)
    for side in Side:
        player, opponent = match.player(side), match.player(side.opponent)
        if player and opponent and (news := _news_for(side, match, moment)):
            yield _notice(match, player.pk, opponent, news)


def _notice(match: Match, player: int, opponent: Player, news: _News) -> Notice:
    pairing = getattr(match, "pairing", None)
    return Notice(
        About(player, match.id),
        news.number,
        news.title,
        news.body,
        path=match.get_absolute_url(),
        since=news.since,
        until=match.deadline or news.since + LONGEST_LIFE,
        values={"name": opponent.name, "round": pairing and pairing.round},
    )


def _news_for(side: Side, match: Match, moment: Millis) -> _News | None:
    if match.offer_kind == OfferKind.REMATCH and match.offer_by != side:
        body = _("%(name)s offers you a rematch.")
        return _News(2 * match.offer_version, _("Rematch?"), body, moment)
    if match.status != Status.PLAYING:
        return None
    number, is_to_move = 2 * match.board_version, match.turn is side
    if is_to_move and _has_a_day_left(match, moment):
        body = _("Move against %(name)s within a day, or you lose on time.")
        return _News(number + 1, _("A day left"), body, moment)
    if match.board_version == 0:
        title = _title_of_start(side, match)
        return (
            _News(0, title, _TO_MOVE if is_to_move else _TO_WAIT, match.moved_at) if title else None
        )
    if is_to_move:
        return _News(number, _("Your move"), _("%(name)s is waiting for you."), match.moved_at)
    return None


def _has_a_day_left(match: Match, moment: Millis) -> bool:
    """With one day for each move, "Your move" has said as much."""
    return (match.clock_days or 0) > 1 and (match.deadline or moment + DAY) < moment + DAY


def _title_of_start(side: Side, match: Match) -> str | Promise | None:
    if match.origin == Origin.TOURNAMENT:
        return _("Round %(round)d has started")
    if match.host_id is None:
        return _("Your game has started")
    # Whoever has just joined knows it. When the host has no seat, South came first.
    came_first = Side.NORTH if match.north_id == match.host_id else Side.SOUTH
    return _("%(name)s has joined") if side is came_first else None


def _of_challenges(member: Player) -> Iterator[Notice]:
    for seek in challenges.awaiting(member)[-1:]:
        yield Notice(
            About(member.pk, CHALLENGES),
            seek.number,
            _("You are challenged"),
            _("%(name)s wants to play you now."),
            path=reverse("lobby"),
            since=seek.made_at,
            until=seek.made_at + CHALLENGE_LASTS,
            values={"name": seek.player.name},
        )
