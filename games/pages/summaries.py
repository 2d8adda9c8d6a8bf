"""A match in a line or two, as a list shows it to one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import naturaltime
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.errors import MalformedError
from engine.notation.dates import read_date
from engine.outcome import Reason
from engine.position import Side
from games.live.match import OfferKind
from games.matches.models import Match, now
from games.matches.terms import DAY, MINUTE, Origin, Status
from games.matches.wording import name_in_seat, terms_of
from games.pages.thumbnails import seeds_of
from games.players.models import Player
from games.records.models import Notes

OFFER_SHOWN = 14 * DAY
STRANGERS_OFFER_SHOWN = 10 * MINUTE
CAUSES = {
    # Translators: These follow "You won", "Ama won" or "A draw".
    Reason.MAJORITY: gettext_noop("with over half the seeds"),
    Reason.FEW_SEEDS: gettext_noop("with few seeds left"),
    Reason.NO_MOVE: gettext_noop("with no move left"),
    Reason.REPETITION: gettext_noop("after a repetition"),
    Reason.MOVE_LIMIT: gettext_noop("at the move limit"),
    Reason.RESIGNATION: gettext_noop("by resignation"),
    Reason.TIMEOUT: gettext_noop("on time"),
    Reason.AGREEMENT: gettext_noop("by agreement"),
    Reason.ABANDONMENT: gettext_noop("as the other player left"),
    Reason.FORFEIT: gettext_noop("by forfeit"),
}


@dataclass(frozen=True)
class Summary:
    url: str
    south: str
    north: str
    score: tuple[int, int] | None
    seeds: str
    """The path of its small board, on which the viewer's own row is nearest."""
    standing: str
    cause: str
    is_viewers_win: bool
    offer: str
    waits_for_viewer: bool
    terms: str
    is_relayed: bool
    started: datetime
    when: str
    is_utc_day: bool
    """Whether `when` is the day of `started` in UTC, which the page makes the viewer's own."""


def summaries(matches: Sequence[Match], viewer: Player | None) -> list[Summary]:
    dates = {}
    if imported := [match.id for match in matches if match.origin == Origin.IMPORT]:
        dates = dict(Notes.objects.filter(pk__in=imported).values_list("pk", "tags__Date"))
    return [summary(match, viewer, dates.get(match.id)) for match in matches]


def summary(match: Match, viewer: Player | None, recorded_date: str | None = None) -> Summary:
    result = match.result
    return Summary(
        url=match.get_absolute_url(),
        south=name_in_seat(match, Side.SOUTH),
        north=name_in_seat(match, Side.NORTH),
        score=result.score if result else None,
        seeds=seeds_of(match, is_turned=_is_viewer(match, Side.NORTH, viewer)),
        standing=_standing(match, viewer),
        cause=_(CAUSES[result.reason]) if result and result.reason in CAUSES else "",
        is_viewers_win=bool(result and result.winner and _is_viewer(match, result.winner, viewer)),
        offer=_offer(match, viewer),
        waits_for_viewer=waits_for(match, viewer),
        terms=" · ".join(terms_of(match)),
        is_relayed=match.origin == Origin.RELAY,
        started=match.started,
        when=_when(match, recorded_date),
        is_utc_day=match.origin != Origin.IMPORT and not _is_fresh(match),
    )


def waits_for(match: Match, viewer: Player | None) -> bool:
    """It is the viewer's move, or they are asked to play again."""
    if match.status == Status.PLAYING:
        return _is_viewer(match, match.turn, viewer)
    if match.status == Status.WAITING:
        return viewer is not None and match.reserved_for_id == viewer.pk
    return _offers_rematch(match, viewer)


def _offers_rematch(match: Match, viewer: Player | None) -> bool:
    """An offer stands for ever, but is shown only while whoever made it may still be expecting."""
    if match.offer_kind != OfferKind.REMATCH:
        return False
    is_between_strangers = match.origin == Origin.SEEK and not match.clock_days
    shown_for = STRANGERS_OFFER_SHOWN if is_between_strangers else OFFER_SHOWN
    is_recent = now() - (match.ended_at or match.moved_at) < shown_for
    side = Side(match.offer_by)
    is_sender_open = (sender := match.player(side)) is not None and sender.is_active
    return is_recent and is_sender_open and _is_viewer(match, side.opponent, viewer)


def _is_fresh(match: Match) -> bool:
    return now() - match.started_at < DAY


def _when(match: Match, recorded_date: str | None) -> str:
    if match.origin != Origin.IMPORT:
        return naturaltime(match.started) if _is_fresh(match) else date_format(match.started)
    try:
        known = read_date(str(recorded_date))
    except MalformedError:
        return _("No date")
    if known.month is None:
        return str(known.year)
    return date_format(known.earliest, "DATE_FORMAT" if known.day else "YEAR_MONTH_FORMAT")


def _is_viewer(match: Match, side: Side, viewer: Player | None) -> bool:
    return viewer is not None and match.player(side) == viewer and match.origin != Origin.ONE_DEVICE


def _standing(match: Match, viewer: Player | None) -> str:
    if match.status == Status.WAITING:
        if waits_for(match, viewer):
            name = name_in_seat(match, Side.SOUTH if match.south_id else Side.NORTH)
            return _("%(name)s wants to play again") % {"name": name}
        return _("Invite sent") if match.reserved_for_id else _("Waiting for a friend")
    if match.result is None:
        if _is_viewer(match, match.turn, viewer):
            return _("Your move")
        return _("%(name)s to move") % {"name": name_in_seat(match, match.turn)}
    if match.result.reason is Reason.UNFINISHED:
        return _("Unfinished")
    winner = match.result.winner
    if winner is None:
        return _("A draw")
    if _is_viewer(match, winner, viewer):
        return _("You won")
    return _("%(name)s won") % {"name": name_in_seat(match, winner)}


def _offer(match: Match, viewer: Player | None) -> str:
    if not _offers_rematch(match, viewer):
        return ""
    return _("%(name)s offers a rematch") % {"name": name_in_seat(match, Side(match.offer_by))}
