"""A match in a line or two, as a list shows it to one viewer."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from engine.game import RuleSet
from engine.position import Side
from games.matches.models import Match
from games.matches.terms import RULE_SET_NAMES, Origin, Status, control_name
from games.players.models import Player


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


def summary(match: Match, viewer: Player | None) -> Summary:
    in_play = match.status == Status.PLAYING
    terms = [str(RULE_SET_NAMES[RuleSet(match.rules)])]
    if match.control:
        terms.insert(0, control_name(match.control))
    if match.origin == Origin.ONE_DEVICE:
        terms.append(_("One device"))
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
    )


def _is_viewer(match: Match, side: Side, viewer: Player | None) -> bool:
    return viewer is not None and match.player(side) == viewer and match.origin != Origin.ONE_DEVICE


def _name(match: Match, side: Side) -> str:
    if match.origin == Origin.ONE_DEVICE:
        return _("South") if side is Side.SOUTH else _("North")
    player = match.player(side)
    return player.name if player else _("Free seat")


def _standing(match: Match, viewer: Player | None) -> str:
    if match.status == Status.WAITING:
        return _("Waiting for a friend")
    if match.result is None:
        if _is_viewer(match, match.turn, viewer):
            return _("Your move")
        return _("%(name)s to move") % {"name": _name(match, match.turn)}
    winner = match.result.winner
    if winner is None:
        return _("A draw")
    if _is_viewer(match, winner, viewer):
        return _("You won")
    return _("%(name)s won") % {"name": _name(match, winner)}
