"""What must hold before a server starts, each with its remedy, and the migrations."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from games.live.heartbeat import beat

# Keys of PostgreSQL's advisory locks, which end with the process that holds them.
_SERVING, _STARTING, _KEYS = 0x0A1E0001, 0x0A1E0002, 0x0A1E0003


@contextmanager
def cleared_to_serve() -> Iterator[None]:
    """Hold this process's claim on the database, with its tables up to date."""
    claim: AbstractContextManager[None] = (
        _on_sqlite() if connection.vendor == "sqlite" else _on_postgresql()
    )
    try:
        with claim:
            beat(after_restart=not settings.REDIS_URL)
            yield
    except OperationalError as problem:
        raise ImproperlyConfigured(f"The database cannot be used: {problem}") from problem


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
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [_STARTING])
        shared = "_shared" if settings.REDIS_URL else ""
        cursor.execute(f"SELECT pg_try_advisory_lock{shared}(%s)", [_SERVING])
        if not cursor.fetchone()[0]:
            raise ImproperlyConfigured(
                "Another server is already using this database. "
                "To run several processes, give every one of them the same REDIS_URL."
            )
        # Each process holds a lock named after its key, so the others can tell if theirs differs.
        key = int.from_bytes(hashlib.sha256(settings.SECRET_KEY.encode()).digest()[:3])
        cursor.execute(
            """SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
               WHERE datname = current_database() AND locktype = 'advisory'
               AND classid = %s AND objid <> %s""",
            [_KEYS, key],
        )
        if cursor.fetchone():
            raise ImproperlyConfigured(
                "Another process serves this database with a different secret key. "
                "Give each the same OWARE_SECRET_KEY."
            )
        cursor.execute("SELECT pg_advisory_lock_shared(%s, %s)", [_KEYS, key])
        _migrate()
        cursor.execute("SELECT pg_advisory_unlock(%s)", [_STARTING])
    yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    # The command takes a while even to do nothing.
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
