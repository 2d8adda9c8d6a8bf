"""`make bench`: one table. Name some benchmarks, as in `make bench ARGS="moves crowd"`, or none."""

import argparse
import gc
import os
import platform
import resource
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, aclosing
from pathlib import Path
from statistics import median
from typing import Any

import uvloop

from benchmarks import (
    computer,
    crowds,
    history,
    live_play,
    pages,
    phone,
    records,
    tournaments,
    updates,
    watch,
)
from benchmarks.table import Row, heading, line, median_row
from tests.support.site import OWARE

BENCHMARKS: dict[str, Any] = {
    benchmark.__name__: benchmark
    for module in (
        live_play,
        crowds,
        watch,
        pages,
        history,
        records,
        computer,
        tournaments,
        updates,
        phone,
    )
    for benchmark in module.BENCHMARKS
}


def fsync_milliseconds() -> float:
    times = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            started = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - started)
    return 1000 * median(times)


async def print_rows(name: str, installs: list[Path]) -> None:
    """The installs take turns, a row at a time. A row that comes again is another round of it."""
    rounds: dict[str, list[list[Row]]] = defaultdict(list)
    async with AsyncExitStack() as stack:
        ours, *others = [
            await stack.enter_async_context(aclosing(BENCHMARKS[name](oware))) for oware in installs
        ]
        async for row in ours:
            rounds[row.what].append([row] + [await anext(other) for other in others])
    for measured in rounds.values():
        print(line(*map(median_row, zip(*measured, strict=True))), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(BENCHMARKS))
    parser.add_argument(
        "--against", type=Path, metavar="OWARE", help="also measure this `.venv/bin/oware`"
    )
    options = parser.parse_args()
    names = options.names or list(BENCHMARKS)
    installs = [OWARE, options.against.absolute()] if options.against else [OWARE]
    if not installs[-1].is_file():
        parser.error(f"there is no program at {installs[-1]}")
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark called {', '.join(unknown)}")

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # The client's own pauses would count as the server's.
    print(f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}.")
    print(f"An fsync takes {fsync_milliseconds():.2f} ms.\n")
    print(heading(is_comparison=len(installs) > 1))
    for name in names:
        uvloop.run(print_rows(name, installs))
        gc.collect()


if __name__ == "__main__":
    main()
