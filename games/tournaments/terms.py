"""The words of a tournament, and its limits."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _

LONGEST_TITLE = 60
MOST_ROUNDS = 20
LEAST_FIRST_MOVE_SECONDS, MOST_FIRST_MOVE_SECONDS = 10, 3600


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"


SYSTEM_NAMES = {System.SWISS: _("Swiss"), System.ROUND_ROBIN: _("Round robin")}
MOST_PLAYERS = {System.SWISS: 500, System.ROUND_ROBIN: 20}


class State(StrEnum):
    """Only an active player is paired. All but a removed one may join again."""

    ACTIVE = "active"
    ABSENT = "absent"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"


GONE = (State.WITHDRAWN, State.REMOVED)
STATE_NAMES = {
    State.ACTIVE: _("Active"),
    State.ABSENT: _("Absent"),
    State.WITHDRAWN: _("Withdrawn"),
    State.REMOVED: _("Removed"),
}


class Result(StrEnum):
    SOUTH = "south"
    NORTH = "north"
    DRAW = "draw"
    BYE = "bye"
    NO_SHOW = "no_show"  # Neither player came.
    UNFINISHED = "unfinished"  # The tournament ended first, so the game or the bye is void.


class Remark(StrEnum):
    """Why a tournament does not go as it was planned."""

    TOO_MANY_ROUNDS = "too_many_rounds"
    TOO_FEW_PLAYERS = "too_few_players"
    AWAITING_ABSENT = "awaiting_absent"
    CANNOT_PAIR = "cannot_pair"
    TOO_FEW_LEFT = "too_few_left"
    STILL_ABSENT = "still_absent"
    ENDED_EARLY = "ended_early"


REMARKS = {
    Remark.TOO_MANY_ROUNDS: _(
        "Nobody meets twice, so %(players)d players can play only %(most)d of the "
        "%(rounds)d rounds."
    ),
    Remark.TOO_FEW_PLAYERS: _("A tournament needs at least two players to start."),
    Remark.AWAITING_ABSENT: _(
        "The next round cannot be paired unless the absent players come back."
    ),
    Remark.CANNOT_PAIR: _(
        "The tournament ended after round %(played)d: the players who were left could not be "
        "paired again without a repeated game or a second bye."
    ),
    Remark.TOO_FEW_LEFT: _(
        "The tournament ended after round %(played)d: fewer than two players were left, since the "
        "others withdrew or were removed."
    ),
    Remark.STILL_ABSENT: _(
        "The tournament ended after round %(played)d: the absent players did not come back."
    ),
    Remark.ENDED_EARLY: _("The host ended this tournament early."),
}
