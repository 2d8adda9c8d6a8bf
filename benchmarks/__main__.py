"""`make bench`: one table. Name some benchmarks, as in `make bench ARGS="moves crowd"`, or none."""

import argparse
import gc
import os
import platform
import resource
import tempfile
import time
from statistics import median

import uvloop

from benchmarks import computer, history, live_play, phone, records, tournaments

BENCHMARKS = {
    benchmark.__name__: benchmark
    for module in (live_play, history, records, computer, tournaments, phone)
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


async def print_rows(name: str) -> None:
    async for row in BENCHMARKS[name]():
        print(row, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark called {', '.join(unknown)}")

    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()  # The client's own pauses would count as the server's.
    print(f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}.")
    print(f"An fsync takes {fsync_milliseconds():.2f} ms.\n")
    print("| what | measured | target | |\n|---|---|---|---|")
    for name in names:
        uvloop.run(print_rows(name))
        gc.collect()


if __name__ == "__main__":
    main()
