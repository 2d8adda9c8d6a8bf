"""The words of a tournament, and its limits."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

LONGEST_TITLE = 60
MOST_ROUNDS = 20
LEAST_FIRST_MOVE_SECONDS, MOST_FIRST_MOVE_SECONDS = 10, 3600


class System(TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round_robin", _("Round robin")


MOST_PLAYERS = {System.SWISS: 500, System.ROUND_ROBIN: 20}


class State(TextChoices):
    """Only an active player is paired. All but a removed one may join again."""

    ACTIVE = "active", _("Active")
    ABSENT = "absent", _("Absent")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    REMOVED = "removed", _("Removed")


GONE = (State.WITHDRAWN, State.REMOVED)


class Result(TextChoices):
    SOUTH = "south"
    NORTH = "north"
    DRAW = "draw"
    BYE = "bye"
    NO_SHOW = "no_show"  # Neither player came.
    UNFINISHED = "unfinished"  # The tournament ended first, so the game or the bye is void.


class Remark(TextChoices):
    """Why a tournament does not go as it was planned."""

    TOO_MANY_ROUNDS = (
        "too_many_rounds",
        _(
            "Nobody meets twice, so %(players)d players can play only %(most)d of the "
            "%(rounds)d rounds."
        ),
    )
    TOO_FEW_PLAYERS = "too_few_players", _("A tournament needs at least two players to start.")
    AWAITING_ABSENT = (
        "awaiting_absent",
        _("The next round cannot be paired unless the absent players come back."),
    )
    CANNOT_PAIR = (
        "cannot_pair",
        _(
            "The tournament ended after round %(played)d: the players who were left could not be "
            "paired again without a repeated game or a second bye."
        ),
    )
    TOO_FEW_LEFT = (
        "too_few_left",
        _(
            "The tournament ended after round %(played)d: fewer than two players were left, since "
            "the others withdrew or were removed."
        ),
    )
    STILL_ABSENT = (
        "still_absent",
        _("The tournament ended after round %(played)d: the absent players did not come back."),
    )
    ENDED_EARLY = "ended_early", _("The host ended this tournament early.")
