"""A player's wins, draws and losses, as their history's page sets them out."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from engine.position import Side
from games.matches.history import History, Tally
from games.matches.terms import RULE_SET_NAMES, Origin


@dataclass(frozen=True)
class Figures:
    total: Tally
    rows: list[tuple[str, Tally]]
    computer: Tally
    """Counted apart from the total and its rows, which are of games between people."""


def figures(history: History) -> Figures:
    tallies = history.tallies()
    computer = sum((tallies.pop((side, Origin.COMPUTER)) for side in Side), Tally())
    sides = {Side.SOUTH: _("Moving first"), Side.NORTH: _("Moving second")}
    names = [*sides.items(), *RULE_SET_NAMES.items()]
    rows = [
        (str(name), sum((tally for key, tally in tallies.items() if part in key), Tally()))
        for part, name in names
    ]
    return Figures(sum(tallies.values(), Tally()), rows, computer)
