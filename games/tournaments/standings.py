"""Points and ranks from the games so far. Ties go by head-to-head, then by Sonneborn-Berger."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from games.tournaments.terms import Result

_POINTS: dict[str, tuple[float, float]] = {
    Result.SOUTH: (1, 0),
    Result.NORTH: (0, 1),
    Result.DRAW: (0.5, 0.5),
}


class Meeting(NamedTuple):
    """A pairing's row, with its players as the ids of their entries."""

    round: int
    south: int
    north: int | None
    match: str | None
    result: str


class Score(NamedTuple):
    """The greater is the better."""

    points: float
    head_to_head: float
    """Points from games against those who have the same points."""
    sonneborn_berger: float
    """The points of each opponent beaten, and half those of each drawn with."""


def scores(
    entries: Iterable[int],
    meetings: Iterable[Meeting],
    bye_points: float = 1,
    unranked: Container[int] = (),
) -> dict[int, Score]:
    """Points won against the unranked are kept, but nobody is tied with them."""
    earned = list(_earned(meetings, bye_points))
    points = dict.fromkeys(entries, 0.0)
    head_to_head, sonneborn_berger = points.copy(), points.copy()
    for entry, _opponent, gain in earned:
        points[entry] += gain
    for entry, opponent, gain in earned:
        if opponent is not None:
            sonneborn_berger[entry] += gain * points[opponent]
            if points[opponent] == points[entry] and opponent not in unranked:
                head_to_head[entry] += gain
    return {one: Score(points[one], head_to_head[one], sonneborn_berger[one]) for one in points}


def ranks(scored: dict[int, Score], unranked: Container[int] = ()) -> dict[int, int | None]:
    """The best first, the unranked last. Those whom nothing parts share a rank, in their order."""
    first_with: dict[Score, int] = {}
    order = sorted(scored, key=scored.__getitem__, reverse=True)
    ranked = enumerate((one for one in order if one not in unranked), start=1)
    places = {one: first_with.setdefault(scored[one], at) for at, one in ranked}
    return {**places, **{one: None for one in order if one in unranked}}


def _earned(
    meetings: Iterable[Meeting], bye_points: float
) -> Iterator[tuple[int, int | None, float]]:
    points = _POINTS | {Result.BYE: (bye_points, 0)}
    for meeting in meetings:
        south, north = points.get(meeting.result, (0, 0))
        yield meeting.south, meeting.north, south
        if meeting.north is not None:
            yield meeting.north, meeting.south, north
