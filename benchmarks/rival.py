"""Measures `oware engine` against any UCI engine, on one core: nodes a second, then a match.

python -m benchmarks.rival "java -jar rival.jar service" --option Hash=256
"""

import argparse
import os
import re
import resource
import shlex
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from random import Random
from statistics import mean
from tempfile import NamedTemporaryFile

from benchmarks.uci_client import Engine, ForfeitError
from engine.computer.tables import tables
from engine.game import ABAPA, Game
from engine.notation.fen import write_fen
from engine.position import Side

OURS = [sys.executable, "-m", "engine.computer.uci"]
OPENING_PLIES = 4
SPEED_POSITIONS, SPEED_MILLIS = 20, 1000


class Tally:
    """Points in the order played. Each two games share an opening."""

    def __init__(self) -> None:
        self.points: list[float] = []

    def add(self, winner: Side | None, ours: Side) -> None:
        self.points.append(0.5 if winner is None else float(winner is ours))

    def __str__(self) -> str:
        points = self.points
        if not points:
            return "no games"
        counts = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
        return f"{counts}, {mean(points):.1%}"

    def with_error_bar(self) -> str:
        """Wilson's 95% interval. Two games from one opening are alike, so they count as one."""
        if not self.points:
            return str(self)
        share, pairs, z = mean(self.points), len(self.points) / 2, 1.96
        middle = (pairs * share + z**2 / 2) / (pairs + z**2)
        reach = z * (pairs * share * (1 - share) + z**2 / 4) ** 0.5 / (pairs + z**2)
        return f"{self} (95%: {middle - reach:.1%} to {middle + reach:.1%})"


def random_game(plies: int, random: Random) -> Game:
    game = Game.new(ABAPA)
    while game.ply < plies:
        game = game.play(random.choice(game.legal()))
        if game.outcome is not None:
            game = Game.new(ABAPA)
    return game


def openings(count: int, random: Random) -> list[str]:
    """Different random first moves, in which nothing is captured."""
    found: dict[str, None] = {}
    while len(found) < count:
        game = random_game(OPENING_PLIES + len(found) // 500, random)
        if game.stores == (0, 0):
            found[game.moves] = None
    return list(found)


def speed(engine: Engine, fens: list[str]) -> float | None:
    """Nodes for a second of CPU, if the engine reports them. This is also its warm-up."""
    nodes, seconds = 0, 0.0
    for fen in fens:
        engine.new_game(Side.SOUTH)
        if counts := re.findall(r" nodes (\d+)", engine.think(f"fen {fen}", SPEED_MILLIS)):
            nodes, seconds = nodes + int(counts[-1]), seconds + engine.work[-1]
    engine.waits.clear()
    engine.work.clear()
    return nodes / seconds if nodes else None


def speed_by_command(command: str, fens: list[str]) -> float:
    with NamedTemporaryFile("w") as file:
        print(*fens, sep="\n", file=file, flush=True)
        words = shlex.split(command.format(file=file.name, millis=SPEED_MILLIS))
        started, worked = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        output = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    worked = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - worked
    share_of_core = worked / (time.monotonic() - started)
    return float(re.findall(r"([\d,]+) nps", output)[-1].replace(",", "")) / share_of_core


def compare_speeds(ours: Engine, rival: Engine, command: str | None, positions: int) -> None:
    random = Random(1)
    # Past any opening book, and short of any endgame tables.
    fens = [write_fen(random_game(12 + n % 20, random).position) for n in range(positions)]
    mine, theirs = speed(ours, fens), speed(rival, fens)
    if command:
        theirs = speed_by_command(command, fens)
    if mine and theirs:
        print(f"nodes a CPU second: {mine:,.0f} against {theirs:,.0f}, {mine / theirs:.2f}×")
    else:
        print(f"nodes a CPU second: {mine or 0:,.0f}; the rival reports none (see --speed-command)")


def play_match(ours: Engine, rival: Engine, games: int, seed: int) -> None:
    tally, forfeits = Tally(), Counter[str]()
    for number, opening in enumerate(openings(games // 2, Random(seed)), 1):
        pair: list[tuple[Side | None, Side]] = []
        for side in Side:
            game = Game.new(ABAPA).play_all(opening)
            ours.new_game(side)
            rival.new_game(side.opponent)
            try:
                while game.outcome is None:
                    game = (ours if game.turn is side else rival).move(game)
            except ForfeitError as error:
                cause = f"{'ours' if game.turn is side else 'the rival'} by {error}"
                forfeits[cause] += 1
                (ours if game.turn is side else rival).restart()
                print(f"opening {number} as {side}: FORFEIT, {cause}, after {game.moves}")
                continue
            tally.add(game.outcome.winner, side)
            pair.append((game.outcome.winner, side))
            ending = "{}-{} by {}".format(*game.outcome.score, game.outcome.reason)
            print(f"opening {number} as {side}: {ending}; so far {tally}; {game.moves}")
        if len(pair) == 1:  # Half a pair would favour one side of the board.
            tally.points.pop()
    print(f"result: {tally.with_error_bar()}")
    print(f"forfeits, whose openings are left out: {dict(forfeits) or 0}")
    for name, engine in ("ours", ours), ("the rival", rival):
        waits, work = engine.waits or [0], engine.work or [0]
        print(
            f"{name} took {1000 * mean(waits):.0f} ms a move ({1000 * mean(work):.0f} ms of CPU), "
            f"and {1000 * max(waits):.0f} ms at most"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure `oware engine` against a UCI engine.")
    parser.add_argument("rival", help="the command that starts it")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument(
        "--speed-command",
        help="for a rival that reports no nodes over UCI: a command that searches each FEN in "
        "{file} for {millis}, and prints 'N nps'",
    )
    parser.add_argument("--positions", type=int, default=SPEED_POSITIONS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--our-millis", type=int, default=20)
    parser.add_argument("--rival-millis", type=int, default=200)
    parser.add_argument("--core", type=int, default=max(os.sched_getaffinity(0)))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not all("=" in option for option in options.option):
        parser.error("an option is NAME=VALUE")
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    tables.wait()  # Built now, they are in the cache before the first game.
    os.sched_setaffinity(0, {options.core})  # Both engines inherit it.
    print(vars(options))
    with (
        closing(Engine(OURS, [], options.our_millis)) as ours,
        closing(Engine(shlex.split(options.rival), options.option, options.rival_millis)) as rival,
    ):
        print(rival.greeting, end="")
        compare_speeds(ours, rival, options.speed_command, options.positions)
        play_match(ours, rival, options.games, options.seed)


if __name__ == "__main__":
    main()
