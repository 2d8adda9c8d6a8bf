"""A row of the table that `make bench` prints."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    figure: str
    target: str
    is_met: bool

    def __str__(self) -> str:
        verdict = "met" if self.is_met else "**missed**"
        return f"| {self.what} | {self.figure} | {self.target} | {verdict} |"


def ratio(what: str, ours: float, theirs: float, target: float) -> Row:
    figure = f"{ours / theirs:.2f}× ({ours:,.0f} against {theirs:,.0f})"
    return Row(what, figure, f"{target}×", ours >= target * theirs)


def at_least(what: str, figure: float, target: float) -> Row:
    return Row(what, f"{figure:,.0f}", f"{target:,}", figure >= target)


def under(what: str, figure: float, target: float, unit: str) -> Row:
    return Row(what, f"{figure:.1f} {unit}", f"under {target} {unit}", figure < target)
