"""What every list calls a match's players and its terms."""

from django.utils.translation import gettext as _

from engine.game import RuleSet
from engine.position import Side
from games.matches.models import Match
from games.matches.opponents import computer_name
from games.matches.terms import OFF_THE_SITE, RULE_SET_NAMES, Origin, Status, control_name
from games.players.names import NAMELESS


def name_in_seat(match: Match, side: Side) -> str:
    if match.origin in (Origin.ONE_DEVICE, *OFF_THE_SITE):
        if side is Side.SOUTH:
            return match.south_name or _("South")
        return match.north_name or _("North")
    player = match.player(side) or (match.reserved_for if match.status == Status.WAITING else None)
    if player and player.computer_level:
        return computer_name(player.computer_level)
    if player and player.name != NAMELESS:
        return (match.south_name if side is Side.SOUTH else match.north_name) or player.name
    return _("Free seat") if match.status == Status.WAITING else _("Deleted player")


def terms_of(match: Match) -> list[str]:
    terms = [str(RULE_SET_NAMES[RuleSet(match.rules)])]
    if match.control:
        terms.insert(0, control_name(match.control))
    if match.rated:
        terms.append(_("Rated"))
    if match.origin == Origin.RELAY:
        terms[:0] = filter(None, [_("Relayed"), match.event])
    if match.origin == Origin.ONE_DEVICE:
        terms.append(_("One device"))
    elif match.origin == Origin.IMPORT:
        terms.append(_("Imported"))
    elif match.private:
        terms.append(_("Private"))
    return terms
