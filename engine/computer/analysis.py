"""Goes through a game: who stood better, and what each move gave up against the best one.

Every position is searched afresh to a number of nodes, so a game always gets the same verdicts.
"""

from collections.abc import Callable

from msgspec.structs import replace

from engine.computer import grading, story
from engine.computer.player import pit_values
from engine.computer.results import ANALYSIS_SECONDS, EDITION, Analysis, Line, Verdict
from engine.computer.searcher import searcher_for
from engine.computer.tables import tables
from engine.game import ABAPA, Game
from engine.position import SOUTH, Side

LONGEST_LINE = story.LONGEST_CAUSE + 2
USUAL_PLIES = 80
FIRST_LOOKS, SECOND_LOOKS, THIRD_LOOKS = 0.25, 0.35, 0.4
"""The shares of the budget for every position, for the doubtful ones, and for the mistakes."""
FEWEST_DOUBTS, FEWEST_MISTAKES = 16, 10
"""The second and third shares have at least so many parts, so a clean game is done sooner."""
DOUBT = 0.6 * grading.SLIP
"""A move that seems to give up this much gets a second look."""
SKETCH_DEPTH = 6

Lines = dict[str, Line]


def analyse(
    game: Game,
    seconds: float = ANALYSIS_SECONDS,
    progress: Callable[[int, int], None] | None = None,
) -> Analysis:
    """Judge every move. `seconds` is the budget for 80 plies, and no game gets over twice that.

    `progress` is told the plies done and their total after each. It may raise, to give up, or
    call on `player` for a move that cannot wait.
    """
    games = _before_each_move(game)
    budget = seconds * min(max(game.ply / USUAL_PLIES, 1), 2)
    first_look = budget * FIRST_LOOKS / max(game.ply, USUAL_PLIES)
    found: dict[int, Lines] = {}
    doubtful: list[int] = []
    tell = progress or (lambda _done, _plies: None)
    # A verdict must not depend on whether the endgame tables happened to be ready.
    while game.rule_set is ABAPA and not tables.wait(1):
        tell(0, max(game.ply, 1))

    # From the end backwards, since what followed a move may cast doubt on it.
    for ply in reversed(range(game.ply)):
        found[ply] = _tidied(pit_values(games[ply], first_look))
        if _is_doubtful(games[ply], game.moves[ply], found[ply], found.get(ply + 1, {})):
            doubtful.append(ply)
        else:
            tell(len(found) - len(doubtful), game.ply)

    second_look = budget * SECOND_LOOKS / max(len(doubtful), FEWEST_DOUBTS)
    accused: list[int] = []
    for seen, ply in enumerate(doubtful, game.ply - len(doubtful) + 1):
        found[ply] = _tidied(pit_values(games[ply], second_look))
        if grading.losses(games[ply], found[ply])[game.moves[ply]] >= grading.MISTAKE:
            accused.append(ply)
        else:
            tell(seen - len(accused), game.ply)

    third_look = budget * THIRD_LOOKS / max(len(accused), FEWEST_MISTAKES)
    for done, ply in enumerate(accused, game.ply - len(accused) + 1):
        found[ply] = _tidied(pit_values(games[ply], third_look))
        tell(done, game.ply)

    verdicts = [judge(games[ply], pit, found[ply]) for ply, pit in enumerate(game.moves)]
    accuracy = {side: _accuracy(side, games, verdicts) for side in Side}
    known = {side: figure for side, figure in accuracy.items() if figure is not None}
    return replace(_whole(game, found.get(0, {}), verdicts), accuracy=known)


def sketch(game: Game) -> Analysis:
    """Who stood better after each move, at a glance. It is too shallow to grade any of them."""
    searcher = searcher_for(game.rule_set)
    searcher.forget()
    games = _before_each_move(game)
    with searcher.limited():
        found = [{line.pit: line for line in searcher.each_pit(one, SKETCH_DEPTH)} for one in games]
    verdicts = list(map(_ungraded, games, game.moves, found))
    return _whole(game, found[0] if found else {}, verdicts)


def judge(game: Game, pit: str, lines: Lines) -> Verdict:
    """The verdict on playing a pit, given a line for each legal one."""
    verdict = replace(_ungraded(game, pit, lines), lines=lines)
    if pit not in lines:
        return verdict
    best, played = grading.best_of(game, lines.values()), lines[pit]
    losses = grading.losses(game, lines)
    # A move that still wins by force has lost nothing.
    if played.winner is game.turn or (played.seeds >= best.seeds and not losses[pit]):
        best = played
    grade = grading.grade_of(losses[pit])
    return replace(
        verdict,
        lost=round(max(0, best.seeds - played.seeds), 1),
        best=best.pit,
        line=best.moves,
        chance_lost=losses[pit],
        grade=grade,
        cause=story.cause_of(game, best, played) if grade else None,
        is_only_move=_is_only_move(game, pit, losses),
    )


def _before_each_move(game: Game) -> list[Game]:
    return list(Game.new(game.rule_set, game.start).replay(game.moves))[:-1]


def _tidied(lines: Lines) -> Lines:
    """As they are stored and shown, so that a verdict follows from the figures beside it."""
    return {
        pit: replace(line, moves=line.moves[:LONGEST_LINE], seeds=round(line.seeds, 1))
        for pit, line in lines.items()
    }


def _is_doubtful(game: Game, pit: str, lines: Lines, replies: Lines) -> bool:
    """Whether a move may earn blame or praise. Neither is given without a second look."""
    if pit not in lines or len(lines) == 1:
        return False
    losses = grading.losses(game, lines)
    if losses[pit] >= DOUBT or _is_only_move(game, pit, losses):
        return True
    if not replies:
        return False
    reply = grading.best_of(game.play(pit), replies.values())
    with_hindsight = replace(reply, seeds=-reply.seeds)
    best = grading.best_of(game, lines.values())
    return grading.chance_lost(game, best, with_hindsight) >= grading.SLIP


def _is_only_move(game: Game, pit: str, losses: dict[str, float]) -> bool:
    others = [lost for other, lost in losses.items() if other != pit]
    if len(others) < 2 or min(others) < grading.BLUNDER:
        return False
    return not 0 < story.captured_by(game, pit) == story.biggest_capture(game)


def _accuracy(side: Side, games: list[Game], verdicts: list[Verdict]) -> int | None:
    return grading.accuracy(
        (verdict.played, grading.losses(game, verdict.lines))
        for game, verdict in zip(games, verdicts, strict=True)
        if game.turn is side and verdict.played in verdict.lines
    )


def _ungraded(game: Game, pit: str, lines: Lines) -> Verdict:
    # A stored game may have been played under older rules, which allowed this pit.
    standing, chance = _for_south(game, lines[pit]) if pit in lines else _counted(game.after(pit))
    return Verdict(pit, standing, 0, pit, pit, chance)


def _whole(game: Game, first_lines: Lines, verdicts: list[Verdict]) -> Analysis:
    start = Game.new(game.rule_set, game.start)
    if first_lines:
        standing, chance = _for_south(start, grading.best_of(start, first_lines.values()))
    else:
        standing, chance = _counted(start)
    return Analysis(standing, tuple(verdicts), chance, edition=EDITION)


def _for_south(game: Game, line: Line) -> tuple[float, float]:
    """South's margin and chance in a line."""
    seeds, chance = line.seeds, grading.chance_of(game, line)
    if game.turn is not SOUTH:
        seeds, chance = 0 - seeds, 1 - chance
    return round(seeds, 1), round(chance, 3)


def _counted(game: Game) -> tuple[float, float]:
    """South's margin and chance by the stores alone."""
    south, north = game.stores if game.outcome is None else game.outcome.score
    return south - north, round(grading.chance_at(game, south - north), 3)
