"""The table that `make bench` prints."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    figure: str
    target: str
    is_met: bool
    value: float | None = None
    """The figure as a number, by which rounds are ranked and installs are compared."""


def median_row(rounds: Sequence[Row]) -> Row:
    return sorted(rounds, key=lambda row: row.value or 0)[len(rounds) // 2]


def heading(is_comparison: bool) -> str:
    columns = ["what", "measured", "target", ""]
    if is_comparison:
        columns += ["the other install", "this one ÷ the other"]
    return f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|"


def line(row: Row, other: Row | None = None) -> str:
    verdict = "met" if row.is_met else "**missed**"
    cells = [row.what, row.figure, row.target, verdict if row.target else ""]
    if other:
        share = f"{row.value / other.value:.0%}" if row.value and other.value else ""
        cells += [other.figure, share]
    return f"| {' | '.join(cells)} |"


def noted(what: str, figure: float) -> Row:
    """A figure with no target of its own."""
    return Row(what, f"{figure:,.0f}", "", True, figure)


def ratio(what: str, ours: float, theirs: float, target: float) -> Row:
    figure = f"{ours / theirs:.2f}× ({ours:,.0f} against {theirs:,.0f})"
    return Row(what, figure, f"{target}×", ours >= target * theirs, ours / theirs)


def at_least(what: str, figure: float, target: float) -> Row:
    return Row(what, f"{figure:,.0f}", f"{target:,}", figure >= target, figure)


def under(what: str, figure: float, target: float, unit: str) -> Row:
    return Row(what, f"{figure:.1f} {unit}", f"under {target} {unit}", figure < target, figure)
