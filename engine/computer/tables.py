"""This process's endgame tables: read from the cache, or built by a thread while play goes on."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread

import numpy as np
from filelock import FileLock

from engine.computer.compiler import CACHE_FOLDER
from engine.computer.endgame import MOST_SEEDS, size_up_to
from engine.computer.evaluation import Table
from engine.computer.retrograde import build

logger = logging.getLogger(__name__)

USUAL_SEEDS = 13


class Tables:
    """The tables up to some number of seeds, kept in a folder if there is one."""

    def __init__(self, seeds: int, folder: Path | None) -> None:
        self.seeds = seeds
        self._path = folder and folder / f"abapa-{seeds}.bin"
        self._entries: Table | None = None
        self._started, self._finished = Lock(), Event()

    def if_ready(self) -> Table | None:
        """The entries, or None while they are being built. The first call sets that going."""
        if self._started.acquire(blocking=False):
            self._entries = self._read()
            if self._entries is None:
                Thread(target=self._provide, daemon=True).start()
            else:
                self._finished.set()
        return self._entries

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the building has ended, so that no later search will know more than the next."""
        self.if_ready()
        return self._finished.wait(seconds)

    def _provide(self) -> None:
        try:
            if self._path is not None:
                self._share(self._path)
            if self._entries is None:
                self._entries = build(self.seeds)
        except MemoryError:
            logger.warning("There is too little memory to build the endgame tables.")
        finally:
            self._finished.set()

    def _share(self, path: Path) -> None:
        """One process builds the file while the others wait. If it is killed, the next does."""
        try:
            with FileLock(path.with_suffix(".lock")):
                if self._read() is None:
                    self._entries = build(self.seeds)
                    _write_whole(path, self._entries)
                self._entries = self._read()
        except OSError as problem:
            logger.warning("The endgame tables cannot be saved, and stay in memory: %s", problem)

    def _read(self) -> Table | None:
        """The file is mapped, so that all processes share one copy in memory."""
        if self._path is not None:
            with suppress(OSError, ValueError):  # It is missing, or too short.
                return np.memmap(self._path, np.uint8, "r", shape=size_up_to(self.seeds))
        return None


def _write_whole(path: Path, entries: Table) -> None:
    part = path.with_suffix(".part")
    try:
        with part.open("wb") as file:
            file.write(entries.data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def _seeds_wanted() -> int:
    wanted = os.getenv("OWARE_ENDGAME_SEEDS") or str(USUAL_SEEDS)
    if wanted not in map(str, range(MOST_SEEDS + 1)):
        logger.error("OWARE_ENDGAME_SEEDS is ignored: %r is not 0 to %d.", wanted, MOST_SEEDS)
        return USUAL_SEEDS
    return int(wanted)


tables = Tables(_seeds_wanted(), CACHE_FOLDER)
