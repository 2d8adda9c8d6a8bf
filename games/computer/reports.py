"""An analysis as the API gives it: the stored facts, with their sentences for this reader."""

from typing import Literal

from msgspec import Struct

from engine.computer import grading, story
from engine.computer.results import EDITION, Analysis, Cause, Grade, Line, Verdict
from engine.game import Game
from engine.position import Side
from games.computer.models import StoredAnalysis
from games.computer.sentences import sentence
from games.matches.models import Match, now
from games.matches.wording import name_in_seat


class Worth(Struct):
    seeds: float
    winner: Side | None
    exact: bool
    chance: float


class Judged(Struct):
    played: str
    standing: float
    lost: float
    best: str
    line: str
    mistake: bool
    grade: Grade | None
    chance: float | None
    chance_lost: float
    exact: bool
    only_move: bool
    text: str | None
    cause: Cause | None
    values: dict[str, Worth]


class TurningPoint(Struct):
    ply: int
    text: str


class Puzzle(Struct):
    ply: int
    side: Side
    answers: str
    """The pits that solve it, the best first."""


class Report(Struct):
    status: Literal["none", "queued", "running", "done"]
    progress: float = 0
    standing: float | None = None
    verdicts: list[Judged] = []
    chance: float | None = None
    accuracy: dict[Side, int] = {}
    turning_points: list[TurningPoint] = []
    puzzles: list[Puzzle] = []
    outdated: bool = False


def report_on(match: Match, stored: StoredAnalysis | None) -> Report:
    if stored is None:
        return Report("none")
    if found := stored.analysis():
        return _filled(Report("done", 1, outdated=found.edition != EDITION), match, found)
    is_claimed = stored.claimed_until >= now()
    report = Report("running", round(stored.progress, 2)) if is_claimed else Report("queued")
    return _filled(report, match, chart) if (chart := stored.sketch()) else report


def worth_of(game: Game, lines: dict[str, Line]) -> dict[str, Worth]:
    return {
        pit: Worth(
            round(line.seeds, 1),
            line.winner,
            line.is_exact,
            round(grading.chance_of(game, line), 3),
        )
        for pit, line in lines.items()
    }


def _filled(report: Report, match: Match, found: Analysis) -> Report:
    names = {side: name_in_seat(match, side) for side in Side}
    games = match.opening.replay(match.moves)
    for ply, (verdict, game) in enumerate(zip(found.verdicts, games, strict=False), 1):
        report.verdicts.append(_judged(game, verdict, names))
        if verdict.is_mistake:
            report.puzzles.append(Puzzle(ply, game.turn, _answers(game, verdict)))
    report.standing, report.chance, report.accuracy = found.standing, found.chance, found.accuracy
    report.turning_points = [
        TurningPoint(index + 1, report.verdicts[index].text or "")
        for index in story.turning_points(found.verdicts)
    ]
    return report


def _judged(game: Game, verdict: Verdict, names: dict[Side, str]) -> Judged:
    played = verdict.lines.get(verdict.played)
    return Judged(
        played=verdict.played,
        standing=verdict.standing,
        lost=verdict.lost,
        best=verdict.best,
        line=verdict.line,
        mistake=verdict.is_mistake,
        grade=verdict.grade,
        chance=verdict.chance,
        chance_lost=verdict.chance_lost,
        exact=played is not None and played.is_exact,
        only_move=verdict.is_only_move,
        text=sentence(game, verdict, names),
        cause=verdict.cause,
        values=worth_of(game, verdict.lines),
    )


def _answers(game: Game, verdict: Verdict) -> str:
    """Any pit that would not have been graded is an answer."""
    losses = grading.losses(game, verdict.lines) if verdict.lines else {}
    sound = [pit for pit, lost in losses.items() if not grading.grade_of(lost)]
    return verdict.best + "".join(pit for pit in sound if pit != verdict.best)
