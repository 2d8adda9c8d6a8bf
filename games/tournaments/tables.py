"""The standings and a round's pairings, as rows for a template."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.tournaments.overview import Board, Overview
from games.tournaments.terms import Result, State

_RESULTS = {
    None: gettext_lazy("Watch"),
    Result.SOUTH: "1–0",
    Result.NORTH: "0–1",
    Result.DRAW: "½–½",
    Result.NO_SHOW: "0–0",
    Result.UNFINISHED: gettext_lazy("Not counted"),
}
_FRACTIONS = {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}


class StandingRow(NamedTuple):
    rank: int | None
    name: str
    points: str
    head_to_head: str
    sonneborn_berger: str
    remark: str
    is_you: bool


class PairingRow(NamedTuple):
    south: str
    north: str
    game: str | None
    result: str


def standings(seen: Overview) -> list[StandingRow]:
    you = seen.you.name if seen.you else None
    return [
        StandingRow(
            one.rank,
            one.name,
            _in_fractions(one.points),
            _in_fractions(one.head_to_head),
            _in_fractions(one.sonneborn_berger),
            "" if one.state is State.ACTIVE else str(one.state.label),
            one.name == you,
        )
        for one in seen.standings
    ]


def pairings(boards: list[Board], bye_points: int) -> list[PairingRow]:
    results = {**_RESULTS, Result.BYE: bye_points}
    return [
        PairingRow(one.south, one.north or _("(bye)"), one.game, str(results[one.result]))
        for one in boards
    ]


def _in_fractions(points: float) -> str:
    fraction = _FRACTIONS[points % 1]
    return fraction if 0 < points < 1 else f"{int(points)}{fraction}"
