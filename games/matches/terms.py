"""The terms that a match is played on, and what they are called."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from engine.game import RuleSet

Millis = int
"""A length of time, or a moment counted from 1970."""

SECOND = 1000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE

RULE_SET_NAMES = {RuleSet.QUICK: _("Quick finish"), RuleSet.ABAPA: _("Abapa (tournament)")}


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"


class Origin(StrEnum):
    FRIEND = "friend"
    ONE_DEVICE = "one_device"


class TimeControl(Struct, frozen=True, gc=False, omit_defaults=True):
    """Seconds to start with and seconds gained by each move, or else days for each move."""

    initial: int | None = None
    increment: int | None = None
    days: int | None = None
