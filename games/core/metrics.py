"""What this process counts for Prometheus."""

from collections import Counter as Tally
from collections.abc import Iterable

from prometheus_client import Counter, Gauge, Histogram

sockets = Gauge("oware_sockets", "Open match sockets")
rooms = Gauge("oware_rooms", "Matches held in memory")
refusals = Counter("oware_refusals", "Refusals sent over sockets", ["code"])
commit_seconds = Histogram(
    "oware_commit_seconds",
    "Time to commit one group of writes",
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
)
_writes = Counter("oware_writes", "Moves and other changes to matches", ["result"])


def count_writes(results: Iterable[str]) -> None:
    for result, count in Tally(results).items():
        _writes.labels(result).inc(count)
