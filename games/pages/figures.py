"""A player's wins, draws and losses, as their history's page sets them out."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from engine.position import Side
from games.matches.history import History, Tally
from games.matches.terms import RULE_SET_NAMES


@dataclass(frozen=True)
class Figures:
    total: Tally
    rows: list[tuple[str, Tally]]


def figures(history: History) -> Figures:
    tallies = history.tallies()
    names = [(Side.SOUTH, _("As South")), (Side.NORTH, _("As North")), *RULE_SET_NAMES.items()]
    rows = [
        (str(name), sum((tally for key, tally in tallies.items() if part in key), Tally()))
        for part, name in names
    ]
    return Figures(sum(tallies.values(), Tally()), rows)
