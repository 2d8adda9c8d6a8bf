"""A tournament in plain words: how far it has come, and where the viewer stands."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.matches.terms import RULE_SET_NAMES, Status, control_name
from games.players.names import shown_name
from games.tournaments.overview import Overview, You
from games.tournaments.terms import Result, State


class Place(NamedTuple):
    headline: str
    detail: str = ""
    way_in: str = ""
    """The words on the button that joins, if the viewer may."""


def is_over(seen: Overview) -> bool:
    return seen.status in (Status.FINISHED, Status.ABORTED)


def is_in_play(seen: Overview) -> bool:
    return bool(seen.rounds) and any(board.result is None for board in seen.rounds[-1])


def is_cut_short(seen: Overview) -> bool:
    return bool(seen.rounds) and any(board.result is Result.UNFINISHED for board in seen.rounds[-1])


def terms(seen: Overview) -> str:
    count = seen.planned_rounds
    rounds = ngettext("%(count)d round", "%(count)d rounds", count) % {"count": count}
    parts = seen.system.label, count and rounds, RULE_SET_NAMES[seen.rules]
    return " · ".join(str(part) for part in (*parts, control_name(seen.control)) if part)


def stage(seen: Overview) -> str:
    if is_over(seen):
        return _("Finished") if seen.rounds else _("Cancelled")
    if not seen.rounds:
        return _("Not started yet")
    figures = {"round": len(seen.rounds), "rounds": seen.planned_rounds}
    if is_in_play(seen):
        return _("Round %(round)d of %(rounds)d") % figures
    return _("Round %(round)d of %(rounds)d is over") % figures


def place(seen: Overview) -> Place:
    you = seen.you
    if is_over(seen):
        return _outcome(seen)
    if you and you.state is State.ACTIVE:
        return _when_in(seen, you)
    if you and you.state is State.REMOVED:
        return Place(_("The host has removed you"), _("You can still watch."))
    if you and you.state is State.ABSENT:
        detail = _("You were away from your board, and are not paired until you say you are back.")
        return Place(_("You are marked absent"), detail, _("I am back"))
    if you and you.state is State.WITHDRAWN:
        return Place(_("You have withdrawn"), _("Your points stand."), _("Join again"))
    return _when_out(seen)


def _has_a_round_to_come(seen: Overview) -> bool:
    return len(seen.rounds) < seen.planned_rounds


def _when_out(seen: Overview) -> Place:
    if not seen.entries_open:
        return Place(_("Entries are closed"), _("You can still watch."))
    if seen.you and seen.you.is_host:
        return Place(_("You are not playing"), _("A host may play too."), _("Join"))
    if not seen.rounds:
        return Place(_("You are not in yet"), _("No sign-up is needed."), _("Join"))
    if not _has_a_round_to_come(seen):
        detail = _("This is the last round, unless more players make room for another.")
        return Place(_("You are not in"), detail, _("Join"))
    detail = _("It has started, but you can join now and play from round %(round)d.")
    return Place(_("You are not in yet"), detail % {"round": len(seen.rounds) + 1}, _("Join"))


def _when_in(seen: Overview, you: You) -> Place:
    stay = _("Stay on this site: any page takes you to your board when the round starts.")
    if not seen.rounds:
        return Place(_("You are in"), stay)
    if you.game:
        return Place(_("Your game is on"), _("Whoever does not come to their board forfeits."))
    if not _has_a_round_to_come(seen):
        stay = _("This is the last round. The standings are final when its games are over.")
    yours = [board for board in seen.rounds[-1] if you.name in (board.south, board.north)]
    if yours and yours[0].result is Result.BYE:
        worth = _("It scores a point, like a win.") if seen.bye_points else _("It scores nothing.")
        return Place(_("You have a bye this round"), f"{worth} {stay}")
    if yours or not _has_a_round_to_come(seen):
        return Place(_("You are in"), stay)
    return Place(_("You are in from round %(round)d") % {"round": len(seen.rounds) + 1}, stay)


def _outcome(seen: Overview) -> Place:
    if not seen.rounds:
        return Place(_("This tournament was cancelled"))
    ranked = [standing for standing in seen.standings if standing.rank]
    if not any(standing.points for standing in ranked):
        return Place(_("This tournament has no winner"))
    first = [standing.name for standing in ranked if standing.rank == 1]
    if len(first) == 1:
        headline = _("%(name)s wins") % {"name": shown_name(first[0])}
    else:
        headline = _("%(count)d players share first place") % {"count": len(first)}
    for standing in ranked:
        if seen.you and standing.name == seen.you.name:
            figures = {"rank": standing.rank, "players": len(ranked)}
            return Place(headline, _("Your place: %(rank)d of %(players)d.") % figures)
    return Place(headline)
