"""What every list calls a match's players and its terms."""

from django.utils.translation import gettext as _

from engine.game import RuleSet
from engine.position import Side
from games.matches.models import Match
from games.matches.terms import OFF_THE_SITE, RULE_SET_NAMES, Origin, Status, control_name
from games.players.names import NAMELESS, shown_name


def name_in_seat(match: Match, side: Side) -> str:
    recorded = match.south_name if side is Side.SOUTH else match.north_name
    if match.origin in (Origin.ONE_DEVICE, *OFF_THE_SITE):
        return shown_name(recorded) or (_("South") if side is Side.SOUTH else _("North"))
    player = match.player(side) or (match.reserved_for if match.status == Status.WAITING else None)
    if player and player.name != NAMELESS:
        return shown_name(recorded or player.name)
    return _("Free seat") if match.status == Status.WAITING else _("Deleted player")


def terms_of(match: Match) -> list[str]:
    if match.is_exhibition:
        return [_("The computer against itself")]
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
