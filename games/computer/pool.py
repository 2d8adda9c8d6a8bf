"""The worker processes of this server. A thread keeps each one, and replaces it when it dies."""

import asyncio
import logging
import os
import subprocess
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

from games.computer.presence import absent
from games.computer.tasks import Done, Progress, Task
from games.core.refusal import Refusal

logger = logging.getLogger(__name__)

WARM_UP_SECONDS = 30
LOADING_SECONDS = 600
OVERRUN_SECONDS = 20
"""A worker that is silent for this much longer than its task should take is stuck."""

Answer = TypeVar("Answer")
_decode = json.Decoder(Progress | Done).decode


def busy() -> Refusal:
    return Refusal("busy", _("The computer has too much to do. Try again in a moment."), 429)


@dataclass
class Submission(Generic[Answer]):
    task: Task
    answer_type: type[Answer]
    answer: Future[Answer] = field(default_factory=Future)
    """Cancelling this withdraws a task that no worker has begun."""
    progress: float = 0
    attempts: int = 0


class Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self.is_warm = Event()
        self._queue: PriorityQueue[tuple[int, int, Submission[Any]]] = PriorityQueue()
        self._arrivals = count()
        self._started = Lock()

    @property
    def waiting(self) -> int:
        return self._queue.qsize()

    def start(self) -> None:
        """Start the workers if they are not running. It is thread-safe, and does not block."""
        if settings.HAS_COMPUTER and self._started.acquire(blocking=False):
            for place in range(self.size):
                Thread(target=self._supervise, args=[place], daemon=True).start()

    def submit(self, task: Task, answer_type: type[Answer]) -> Submission[Answer]:
        self.start()
        submission = Submission(task, answer_type)
        if settings.HAS_COMPUTER:
            self._enqueue(submission)
        else:
            submission.answer.set_exception(absent())
        return submission

    def _enqueue(self, submission: Submission[Any]) -> None:
        self._queue.put((submission.task.rank, next(self._arrivals), submission))

    def _supervise(self, place: int) -> None:
        if place > 0:
            self.is_warm.wait()  # One compiles, and the rest read its cache.
        pause = 0.0
        while True:
            try:
                with _worker() as worker:
                    with _killed_after(LOADING_SECONDS, worker):
                        _read_reply(worker)
                    self.is_warm.set()
                    pause = 0
                    self._run_tasks(worker)
            except (OSError, DecodeError) as problem:
                logger.warning("A worker of the computer stopped, and is replaced: %r", problem)
            time.sleep(pause)
            pause = min(2 * pause + 0.5, 60)

    def _run_tasks(self, worker: Popen[bytes]) -> None:
        while worker.poll() is None:
            try:
                _rank, _arrival, submission = self._queue.get(timeout=1)
            except Empty:
                continue
            if submission.attempts == 0 and not submission.answer.set_running_or_notify_cancel():
                continue
            submission.attempts += 1
            try:
                submission.answer.set_result(_run_task(submission, worker))
            except (OSError, DecodeError):
                if submission.attempts <= self.size:  # All of them may have died at once.
                    self._enqueue(submission)
                else:
                    submission.answer.set_exception(busy())
                raise
        raise ChildProcessError(worker.returncode)


@contextmanager
def _worker() -> Iterator[Popen[bytes]]:
    command = [sys.executable, "-P", "-m", "games.computer.worker"]
    # Numba caches in the data folder as a last resort. NumPy would start a thread for each core.
    own = {"OWARE_DATA_DIR": str(settings.DATA_DIR), "OPENBLAS_NUM_THREADS": "1"}
    priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Only Windows has this.
    with Popen(
        command, stdin=PIPE, stdout=PIPE, env=os.environ | own, creationflags=priority
    ) as worker:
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


def _run_task(submission: Submission[Answer], worker: Popen[bytes]) -> Answer:
    assert worker.stdin
    timeout = submission.task.seconds + OVERRUN_SECONDS
    with _killed_after(timeout, worker):
        worker.stdin.write(json.encode(submission.task) + b"\n")
        worker.stdin.flush()
        reply = _read_reply(worker)
    # A budget of nodes takes longer on a busy machine, so each report starts the wait again.
    while isinstance(reply, Progress):
        submission.progress = reply.share
        with _killed_after(timeout, worker):
            reply = _read_reply(worker)
    return json.decode(reply.answer, type=submission.answer_type)


def _read_reply(worker: Popen[bytes]) -> Progress | Done:
    assert worker.stdout
    if not (line := worker.stdout.readline()):
        raise ChildProcessError(worker.wait())
    reply: Progress | Done = _decode(line)
    return reply


async def warm_up() -> None:
    """Start the workers before the first player needs them, but not during the server's start."""
    if not settings.HAS_COMPUTER:
        logger.info("This site has no computer player, because Numba is not installed")
    await asyncio.sleep(WARM_UP_SECONDS)
    pool.start()


pool = Pool(settings.COMPUTER_WORKERS)
