"""The servers that are measured, each a real process on loopback."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.site import OWARE, Site

PROJECT = str(Path(__file__).parent.parent)


def checkout_of(oware: Path) -> str:
    """The folder whose `.venv/bin` holds that program. Each version is seeded by its own code."""
    return PROJECT if oware == OWARE else str(oware.parents[2])


@contextmanager
def product(oware: Path, slow_disk: bool = False, **environment: str) -> Iterator[Site]:
    environment["PYTHONPATH"] = checkout_of(oware)
    if slow_disk:
        environment["DJANGO_SETTINGS_MODULE"] = "benchmarks.slow_disk_settings"
    with _running(Site(tempfile.mkdtemp(), program=oware, **environment).launch()) as site:
        yield site


@contextmanager
def baseline(slow_disk: bool = False) -> Iterator[Site]:
    environment = {"PYTHONPATH": PROJECT} | ({"SLOW_DISK": "1"} if slow_disk else {})
    server = Site(tempfile.mkdtemp(), program=sys.executable, **environment)
    with _running(server.launch(("-m", "benchmarks.baseline"))) as site:
        yield site


@contextmanager
def _running(site: Site) -> Iterator[Site]:
    try:
        yield site.ready()
    finally:
        site.kill()
        shutil.rmtree(site.folder)


def processor_seconds(site: Site) -> float:
    return float(sum(psutil.Process(site.process.pid).cpu_times()[:2]))


def megabytes(site: Site) -> float:
    return psutil.Process(site.process.pid).memory_info().rss / 1e6
