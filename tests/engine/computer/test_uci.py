import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine.computer.compiler import CACHE_FOLDER
from engine.game import ABAPA, Game

OWARE = Path(sys.executable).with_name("oware")


class Engine:
    def __init__(self, process):
        self.process = process

    def ask(self, commands, until):
        self.process.stdin.write(commands.encode("latin-1") + b"\n")
        self.process.stdin.flush()
        heard = []
        for line in self.process.stdout:
            heard.append(line.decode().strip())
            if heard[-1].startswith(until):
                return heard
        pytest.fail(f"the engine ended after saying {heard}")


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    data = tmp_path_factory.mktemp("engine") / "data"
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "none.such",
        "OWARE_DATA_DIR": str(data),
        "NUMBA_CACHE_DIR": str(CACHE_FOLDER.parents[1]),
    }
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([OWARE, "engine"], env=environment, **pipes) as process:
        engine = Engine(process)
        engine.ask("go depth 1", "bestmove")  # Only a search waits until it has loaded.
        yield engine
        _, errors = process.communicate(b"go infinite\nquit\n", timeout=60)
    assert (process.returncode, errors, data.exists()) == (0, b"", False)


def test_it_introduces_itself(engine):
    option = "option name Rules type combo default abapa var abapa var quick"
    assert option in engine.ask("uci", "uciok")


@pytest.mark.parametrize("limit", ["depth 6", "movetime 20", "nodes 999", "wtime 300 btime 300"])
def test_it_reports_its_search_and_then_its_move(engine, limit):
    *_, info, answer = engine.ask(f"position startpos moves FfBe\ngo {limit}", "bestmove")
    pattern = r"info depth \d+ score cp -?\d+ time \d+ nodes \d+ nps \d+ pv (\w+)"
    line = re.fullmatch(pattern, info)[1]
    assert Game.new(ABAPA).play_all("FfBe" + line).moves[4] == answer.split()[1]


@pytest.mark.parametrize(("go", "end"), [("infinite", "stop"), ("ponder movetime 5", "ponderhit")])
def test_an_endless_search_answers_only_when_told(engine, go, end):
    heard = engine.ask(f"position startpos\ngo {go}\nisready", "readyok")
    assert not any(line.startswith("bestmove") for line in heard)
    assert engine.ask(end, "bestmove")[-1].split()[1] in set("ABCDEF")


def test_the_rules_decide_whether_a_game_of_few_seeds_is_over(engine):
    ask = "setoption name Rules value {}\nposition fen 1-0-0-1-0-1-1-0-0-0-0-1-23-20-S\ngo depth 3"
    assert engine.ask(ask.format("quick"), "bestmove")[-1] == "bestmove 0000"
    assert engine.ask(ask.format("abapa"), "bestmove")[-1] == "bestmove F"


@pytest.mark.parametrize(
    "command",
    [
        "dance",
        "\xff\xfe",
        "position",
        "position fen 1-2-3",
        "position fen 4-4-4-4-4-4-4-4-4-4-4-4-9-9-S",
        "position startpos moves FF",
        "position startpos moves Fz",
        "go depth",
        "go movetime soon",
        "go movetime " + "9" * 30,
        "setoption name Rules value chess",
        "setoption name Hash value 1",
    ],
)
def test_bad_input_is_answered_in_words(engine, command):
    complaint, _ = engine.ask(f"{command}\nisready", "readyok")
    assert complaint.startswith("info string ")


def test_it_answers_every_command_while_the_search_is_being_compiled():
    never_compiled = (
        "import threading; from engine.computer import uci; uci.READY_WITHIN_SECONDS = 0; "
        "uci._load = lambda loaded: threading.Event().wait(); uci.main()"
    )
    commands = "uci\nucinewgame\nisready\nposition startpos moves F\ngo ponder\nstop\nquit\n"
    # Numba is out of reach, so nothing but the loading thread may want it.
    command = [sys.executable, "-c", f"import sys; sys.modules['numba'] = None; {never_compiled}"]
    said = subprocess.check_output(command, input=commands, text=True, timeout=60).splitlines()
    assert said[3:5] == ["uciok", "readyok"]
    assert "still being compiled" in said[5]
    assert said[6:] == ["bestmove a"]
