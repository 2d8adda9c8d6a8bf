"""The worker processes of this server. A thread keeps each one, and replaces it when it dies."""

import asyncio
import logging
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from queue import Empty, PriorityQueue
from subprocess import PIPE, Popen
from threading import Event, Lock, Thread, Timer
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from msgspec import DecodeError, json

from games.computer.tasks import Done, Progress, Task
from games.core.refusal import Refusal

logger = logging.getLogger(__name__)

WARM_UP_SECONDS = 30
LOADING_SECONDS = 600
OVERRUN_SECONDS = 20
"""A worker that takes this much longer than it was told to is stuck."""

Answer = TypeVar("Answer")
_decode = json.Decoder(Progress | Done).decode


def busy() -> Refusal:
    return Refusal("busy", _("The computer has too much to do. Try again in a moment."), 429)


@dataclass
class Errand(Generic[Answer]):
    task: Task
    answer_type: type[Answer]
    answer: Future[Answer] = field(default_factory=Future)
    """Cancelling this withdraws an errand that no worker has begun."""
    progress: float = 0
    attempts: int = 0


class Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self.is_warm = Event()
        self._queue: PriorityQueue[tuple[int, int, Errand[Any]]] = PriorityQueue()
        self._arrivals = count()
        self._started = Lock()

    @property
    def waiting(self) -> int:
        return self._queue.qsize()

    def start(self) -> None:
        """From any thread, as often as you like. It waits for nothing."""
        if self._started.acquire(blocking=False):
            for place in range(self.size):
                Thread(target=self._keep_a_worker, args=[place], daemon=True).start()

    def submit(self, task: Task, answer_type: type[Answer]) -> Errand[Answer]:
        self.start()
        errand = Errand(task, answer_type)
        self._enqueue(errand)
        return errand

    def _enqueue(self, errand: Errand[Any]) -> None:
        self._queue.put((errand.task.rank, next(self._arrivals), errand))

    def _keep_a_worker(self, place: int) -> None:
        if place > 0:
            self.is_warm.wait()  # One compiles, and the rest read its cache.
        pause = 0.0
        while True:
            try:
                with _worker() as worker:
                    with _killed_after(LOADING_SECONDS, worker):
                        _hear(worker)
                    self.is_warm.set()
                    pause = 0
                    self._employ(worker)
            except (OSError, DecodeError) as problem:
                logger.warning("A worker of the computer stopped, and is replaced: %r", problem)
            time.sleep(pause)
            pause = min(2 * pause + 0.5, 60)

    def _employ(self, worker: Popen[bytes]) -> None:
        while worker.poll() is None:
            try:
                _rank, _arrival, errand = self._queue.get(timeout=1)
            except Empty:
                continue
            if errand.attempts == 0 and not errand.answer.set_running_or_notify_cancel():
                continue
            errand.attempts += 1
            try:
                errand.answer.set_result(_carry_out(errand, worker))
            except (OSError, DecodeError):
                if errand.attempts <= self.size:  # All of them may have died at once.
                    self._enqueue(errand)
                else:
                    errand.answer.set_exception(busy())
                raise
        raise ChildProcessError(worker.returncode)


@contextmanager
def _worker() -> Iterator[Popen[bytes]]:
    command = [sys.executable, "-P", "-m", "games.computer.worker"]
    # The data folder is the cache's last resort. NumPy would start a thread for every core.
    own = {"OWARE_DATA_DIR": str(settings.DATA_DIR), "OPENBLAS_NUM_THREADS": "1"}
    with Popen(command, stdin=PIPE, stdout=PIPE, env=os.environ | own) as worker:
        try:
            yield worker
        finally:
            worker.kill()


@contextmanager
def _killed_after(seconds: float, worker: Popen[bytes]) -> Iterator[None]:
    timer = Timer(seconds, worker.kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _carry_out(errand: Errand[Answer], worker: Popen[bytes]) -> Answer:
    assert worker.stdin
    with _killed_after(errand.task.seconds + OVERRUN_SECONDS, worker):
        worker.stdin.write(json.encode(errand.task) + b"\n")
        worker.stdin.flush()
        while isinstance(reply := _hear(worker), Progress):
            errand.progress = reply.share
    return json.decode(reply.answer, type=errand.answer_type)


def _hear(worker: Popen[bytes]) -> Progress | Done:
    assert worker.stdout
    if not (line := worker.stdout.readline()):
        raise ChildProcessError(worker.wait())
    reply: Progress | Done = _decode(line)
    return reply


async def warm_up() -> None:
    """So that the first player need not wait, though never while the server is finding its feet."""
    await asyncio.sleep(WARM_UP_SECONDS)
    pool.start()


pool = Pool(settings.COMPUTER_WORKERS)
