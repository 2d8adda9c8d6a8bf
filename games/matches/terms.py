"""The terms that a match is played on, and what they are called."""

from django.db.models import TextChoices
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from engine.game import RuleSet

Millis = int
"""A length of time, or a moment counted from 1970."""

SECOND = 1000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE

MOST_MINUTES = 180
MOST_INCREMENT = 180
MOST_DAYS = 14

RULE_SET_NAMES = {RuleSet.QUICK: _("Quick finish"), RuleSet.ABAPA: _("Abapa")}
RULE_SET_LINES = {
    RuleSet.QUICK: _("A shorter game, which ends when fewer than 12 seeds are left."),
    RuleSet.ABAPA: _("The everyday game of West Africa and the Caribbean, played to the end."),
}
"""What each rule set is, for wherever one is chosen or offered."""


class Status(TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class Origin(TextChoices):
    FRIEND = "friend"
    ONE_DEVICE = "one_device"
    SEEK = "seek"
    TOURNAMENT = "tournament"
    COMPUTER = "computer"
    IMPORT = "import"
    RELAY = "relay"


class ChatMode(TextChoices):
    """From the least strict to the most."""

    ON = "on"
    PHRASES = "phrases"
    OFF = "off"


BETWEEN_PEOPLE = [Origin.FRIEND, Origin.SEEK, Origin.TOURNAMENT]
"""The origins of the matches that count in a player's figures and in the opening explorer."""
OFF_THE_SITE = [Origin.IMPORT, Origin.RELAY]
"""The origins of the matches that have no players here, only their names."""


class TimeControl(Struct, frozen=True, gc=False, omit_defaults=True):
    """Seconds to start with and seconds gained by each move, or else days for each move."""

    initial: int | None = None
    increment: int | None = None
    days: int | None = None


def control_name(control: TimeControl | None) -> str:
    """As players say it: "3+2" is minutes and then seconds, and odd seconds are "1:30+2"."""
    if control is None:
        return gettext("No clock")
    if days := control.days:
        return ngettext("%(days)d day a move", "%(days)d days a move", days) % {"days": days}
    minutes, seconds = divmod(control.initial or 0, 60)
    start = f"{minutes}:{seconds:02}" if seconds else str(minutes)
    return f"{start}+{control.increment or 0}"
