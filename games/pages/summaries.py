"""A match in a line or two, as a list shows it to one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import naturaltime
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from engine.errors import MalformedError
from engine.game import RuleSet
from engine.notation.dates import read_date
from engine.outcome import Reason
from engine.position import Side
from games.matches.models import Match, now
from games.matches.opponents import computer_name
from games.matches.terms import DAY, RULE_SET_NAMES, Origin, Status, control_name
from games.players.models import Player
from games.players.names import NAMELESS
from games.records.models import Notes


@dataclass(frozen=True)
class Summary:
    url: str
    south: str
    north: str
    score: tuple[int, int] | None
    standing: str
    waits_for_viewer: bool
    terms: str
    started: datetime
    when: str
    is_utc_day: bool
    """Whether `when` is the day of `started` in UTC, which the page makes the viewer's own."""


def summaries(matches: Sequence[Match], viewer: Player | None) -> list[Summary]:
    imported = [match.id for match in matches if match.origin == Origin.IMPORT]
    dates = dict(Notes.objects.filter(pk__in=imported).values_list("pk", "tags__Date"))
    return [summary(match, viewer, dates.get(match.id)) for match in matches]


def summary(match: Match, viewer: Player | None, recorded_date: str | None = None) -> Summary:
    in_play = match.status == Status.PLAYING
    terms = [str(RULE_SET_NAMES[RuleSet(match.rules)])]
    if match.control:
        terms.insert(0, control_name(match.control))
    if match.rated:
        terms.append(_("Rated"))
    if match.origin == Origin.ONE_DEVICE:
        terms.append(_("One device"))
    elif match.origin == Origin.IMPORT:
        terms.append(_("Imported"))
    elif match.private:
        terms.append(_("Private"))
    return Summary(
        url=match.get_absolute_url(),
        south=_name(match, Side.SOUTH),
        north=_name(match, Side.NORTH),
        score=match.result.score if match.result else None,
        standing=_standing(match, viewer),
        waits_for_viewer=in_play and _is_viewer(match, match.turn, viewer),
        terms=" · ".join(terms),
        started=match.started,
        when=_when(match, recorded_date),
        is_utc_day=match.origin != Origin.IMPORT and not _is_fresh(match),
    )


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


def _name(match: Match, side: Side) -> str:
    if match.origin in (Origin.ONE_DEVICE, Origin.IMPORT):
        if side is Side.SOUTH:
            return match.south_name or _("South")
        return match.north_name or _("North")
    player = match.player(side)
    if player and player.computer_level:
        return computer_name(player.computer_level)
    if player and player.name != NAMELESS:
        return player.name
    return _("Free seat") if match.status == Status.WAITING else _("Deleted player")


def _standing(match: Match, viewer: Player | None) -> str:
    if match.status == Status.WAITING:
        return _("Waiting for a friend")
    if match.result is None:
        if _is_viewer(match, match.turn, viewer):
            return _("Your move")
        return _("%(name)s to move") % {"name": _name(match, match.turn)}
    if match.result.reason is Reason.UNFINISHED:
        return _("Unfinished")
    winner = match.result.winner
    if winner is None:
        return _("A draw")
    if _is_viewer(match, winner, viewer):
        return _("You won")
    return _("%(name)s won") % {"name": _name(match, winner)}
