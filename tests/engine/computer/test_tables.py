"""The endgame tables are built once, whole or not at all, while play goes on."""

import signal
import subprocess
import sys

import numpy as np
import pytest
from filelock import FileLock

from engine.computer import tables as module
from engine.computer.evaluation import Weights
from engine.computer.retrograde import build
from engine.computer.searcher import Searcher
from engine.computer.tables import Tables
from engine.game import ABAPA, Game

SEEDS = 4
WHOLE = build(SEEDS)


@pytest.fixture
def builds(monkeypatch):
    begun = []
    monkeypatch.setattr(module, "build", lambda seeds: begun.append(seeds) or build(seeds))
    return begun


def finished(tables):
    assert tables.wait(60)
    return tables.if_ready()


def test_two_at_once_build_them_once_and_the_next_has_them_at_once(tmp_path, builds):
    both = [Tables(SEEDS, tmp_path), Tables(SEEDS, tmp_path)]
    for tables in both:
        tables.if_ready()
    assert all(np.array_equal(finished(tables), WHOLE) for tables in both)
    assert np.array_equal(Tables(SEEDS, tmp_path).if_ready(), WHOLE)
    assert builds == [SEEDS]


def test_the_search_answers_while_they_are_built_and_then_takes_them_up(tmp_path):
    tables = Tables(SEEDS, tmp_path)
    searcher = Searcher(ABAPA, Weights.blank(), tables=tables)
    game = Game.from_fen("1-0-0-0-0-0-1-1-0-1-0-0-20-24-S", ABAPA)
    with searcher.limited():
        with FileLock(tmp_path / "abapa-4.lock"):
            assert not searcher.best(game, 2).is_exact
            assert not tables.wait(0)
        tables.wait()
        assert searcher.best(game, 2).is_exact


@pytest.mark.parametrize("folder", [None, "a file"])
def test_with_nowhere_to_write_they_stay_in_memory(tmp_path, folder):
    (tmp_path / "a file").touch()
    assert np.array_equal(finished(Tables(SEEDS, folder and tmp_path / folder)), WHOLE)


def test_a_file_that_was_cut_short_is_built_again(tmp_path):
    (tmp_path / "abapa-4.bin").write_bytes(WHOLE[:-1])
    assert np.array_equal(finished(Tables(SEEDS, tmp_path)), WHOLE)
    assert (tmp_path / "abapa-4.bin").read_bytes() == WHOLE.tobytes()


@pytest.mark.parametrize(
    ("handler", "status", "left"),
    [("SIG_IGN", 0, {".lock"}), ("SIG_DFL", -signal.SIGXFSZ, {".lock", ".part"})],
    ids=["a full disk", "a kill"],
)
def test_writing_that_stops_halfway_leaves_no_tables(tmp_path, handler, status, left):
    script = f"""
import pathlib, resource, signal
from engine.computer.tables import Tables
signal.signal(signal.SIGXFSZ, signal.{handler})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
tables = Tables({SEEDS}, pathlib.Path({str(tmp_path)!r}))
assert tables.wait() and len(tables.if_ready()) == {len(WHOLE)}
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == status
    assert {path.suffix for path in tmp_path.iterdir()} | {".lock"} == left
    assert np.array_equal(finished(Tables(SEEDS, tmp_path)), WHOLE)
    assert not list(tmp_path.glob("*.part"))
