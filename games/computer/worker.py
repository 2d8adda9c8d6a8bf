"""A worker process: it reads tasks from its server, and ends when the server does."""

import os
import signal
import sys
from queue import SimpleQueue
from threading import Thread
from typing import NoReturn

# On Windows, importing it hangs once another thread is waiting for input.
import numpy  # noqa: F401
from msgspec import Raw, json

from engine.game import Game, RuleSet
from games.computer.tasks import Analyse, Choose, Done, FindBest, Progress, Sketch, Task, Value

NICENESS = 5
"""Added twice, before loading and before searching, so that a busy machine still loads a worker."""


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server.
    _lower_priority()
    lines: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[lines], daemon=True).start()
    for rule_set in RuleSet:
        _answer(FindBest(Game.new(rule_set), 0))
    _lower_priority()
    _reply(Done(Raw(b"null")))
    decode = json.Decoder(Task).decode
    while True:
        _reply(Done(Raw(json.encode(_answer(decode(lines.get()))))))


def _lower_priority() -> None:
    if sys.platform != "win32":  # There, the server has done it.
        os.nice(NICENESS)


def _listen(lines: SimpleQueue[bytes]) -> None:
    """Exit when the server's pipe closes, even during a search."""
    # Not `sys.stdin` itself, whose lock would stop Python from exiting after a fault.
    with os.fdopen(sys.stdin.fileno(), "rb") as pipe:
        for line in pipe:
            lines.put(line)
    os._exit(0)


def _reply(message: Progress | Done) -> None:
    try:
        sys.stdout.buffer.write(json.encode(message) + b"\n")
        sys.stdout.buffer.flush()
    except OSError:  # Windows has no one error for a pipe that is closed.
        os._exit(0)


def _answer(task: Task) -> object:
    # Importing these may compile them, so it waits until this process has lowered its priority.
    from engine.computer import analysis, player

    match task:
        case Choose():
            return player.choose(task.game, task.level, task.seconds)
        case FindBest():
            return player.hint(task.game, task.seconds)
        case Value():
            return player.pit_values(task.game, task.seconds)
        case Sketch():
            return analysis.sketch(task.game)
        case Analyse():
            return analysis.analyse(task.game, task.seconds, _report)


def _report(done: int, plies: int) -> None:
    _reply(Progress(done / plies))


if __name__ == "__main__":
    main()
