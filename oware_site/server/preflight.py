"""What must hold before a server starts, each with its remedy, and the migrations."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from games.core.full_disk import in_one_line, is_disk_full
from games.live.heartbeat import beat
from oware_site.server.claim import claim

SECONDS_TO_EXIT = 5


@contextmanager
def cleared_to_serve() -> Iterator[None]:
    """Hold this process's claim on the database, with its tables up to date."""
    try:
        with _on_sqlite() if connection.vendor == "sqlite" else _on_postgresql():
            yield
    except (Error, OSError) as problem:
        is_database = isinstance(problem, Error) and not is_disk_full(problem)
        subject = "The database cannot be used: " if is_database else ""
        raise ImproperlyConfigured(subject + in_one_line(problem)) from problem


@contextmanager
def _on_sqlite() -> Iterator[None]:
    if settings.REDIS_URL:
        raise ImproperlyConfigured(
            "REDIS_URL joins several processes, and they cannot share SQLite. "
            "Set DATABASE_URL to a PostgreSQL database, or unset REDIS_URL."
        )
    database = connection.settings_dict["NAME"]
    try:
        lock = FileLock(f"{database}.lock").acquire(timeout=0)
    except Timeout:
        raise ImproperlyConfigured(
            f"Another server is already using {database}. Stop it, or give this one its own "
            "--data-dir. To run several processes, set DATABASE_URL and REDIS_URL."
        ) from None
    with lock:
        _migrate()
        beat(after_restart=True)
        yield
        # Leave every game in the one file, for a host who copies it.
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _on_postgresql() -> Iterator[None]:
    if settings.REDIS_URL and not os.environ.get("OWARE_SECRET_KEY"):
        raise ImproperlyConfigured(
            "Processes that serve one site must sign sessions with one key. "
            "Give each the same OWARE_SECRET_KEY: 50 or more random characters."
        )
    with claim.starting():
        connection.cursor().execute("SET lock_timeout = 0")
        _migrate()
    beat(after_restart=not settings.REDIS_URL)
    connection.close()
    yield
    if claim.lost_because:
        # Python waits for every thread, and one may be waiting for the loop that has just stopped.
        deadline = threading.Timer(SECONDS_TO_EXIT, os._exit, [1])
        deadline.daemon = True
        deadline.start()
        sys.exit(f"Oware has stopped: it lost its database for a while. {claim.lost_because}")


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    # The command takes a while even to do nothing.
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        # On a full disk, release 0.1.0 could make an app's first tables and not record them.
        call_command("migrate", fake_initial=True, interactive=False, verbosity=0)
