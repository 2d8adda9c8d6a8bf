"""Drives a UCI engine in a process of its own, and times its answers."""

import subprocess
import time
from queue import Empty, SimpleQueue
from threading import Thread

import psutil

from engine.game import Game
from engine.position import Side

START_SECONDS, GRACE_SECONDS = 120, 10


class ForfeitError(Exception):
    """An engine gave no legal move in time. The fault may be this harness's own."""


class Engine:
    def __init__(self, command: list[str], options: list[str], millis: int) -> None:
        self.command, self.options, self.millis = command, options, millis
        self.waits: list[float] = []
        self.work: list[float] = []
        """The seconds of CPU in each wait, which are fewer when the core is shared."""
        self._start()

    def _start(self) -> None:
        self._process = subprocess.Popen(
            self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self._lines: SimpleQueue[str] = SimpleQueue()
        Thread(target=self._listen, args=(self._process, self._lines), daemon=True).start()
        self.greeting = self._ask("uci", "uciok", START_SECONDS)
        for option in self.options:
            self._send("setoption name {} value {}".format(*option.split("=", 1)))

    @staticmethod
    def _listen(process: "subprocess.Popen[str]", lines: SimpleQueue[str]) -> None:
        for line in process.stdout or ():
            lines.put(line)

    def _send(self, command: str) -> None:
        try:
            print(command, file=self._process.stdin)
        except BrokenPipeError:
            raise ForfeitError("exit") from None

    def _ask(self, command: str, answer: str, seconds: float) -> str:
        self._send(command)
        deadline, heard = time.monotonic() + seconds, [""]
        try:
            while not heard[-1].startswith(answer):
                heard.append(self._lines.get(timeout=max(0, deadline - time.monotonic())))
        except Empty:
            raise ForfeitError("time") from None
        return "".join(heard)

    def new_game(self, side: Side) -> None:
        self._send("ucinewgame")
        if "name EngineTurn" in self.greeting:  # Aalina values a draw by the side that it plays.
            self._send(f"setoption name EngineTurn value {side}")
        self._ask("isready", "readyok", START_SECONDS)

    def think(self, position: str, millis: int) -> str:
        self._send(f"position {position}")
        self._ask("isready", "readyok", GRACE_SECONDS)
        started, worked = time.monotonic(), self._cpu_seconds()
        heard = self._ask(f"go movetime {millis}", "bestmove", millis / 1000 + GRACE_SECONDS)
        self.waits.append(time.monotonic() - started)
        self.work.append(self._cpu_seconds() - worked)
        return heard

    def _cpu_seconds(self) -> float:
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def move(self, game: Game) -> Game:
        heard = self.think(f"startpos moves {game.moves}", self.millis)
        try:
            return game.play(heard.splitlines()[-1].split()[1])
        except (ValueError, IndexError):
            raise ForfeitError("illegal move") from None

    def restart(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
