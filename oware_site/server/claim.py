"""A server's claim on a PostgreSQL database, which keeps out servers that it cannot work with.

The claim is made of advisory locks. They end with their connection, and so with the process, but
also when PostgreSQL restarts, after which `keep` takes them again.
"""

import hashlib
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, Error, connections
from django.db.backends.base.base import BaseDatabaseWrapper

SECONDS_TO_RECLAIM = 3
_SERVING, _STARTING, _KEYS = 0x0A1E0001, 0x0A1E0002, 0x0A1E0003


class Claim:
    def __init__(self) -> None:
        self.lost_because: str | None = None
        self._backend: list[Any] | None = None
        """The id and the start of the PostgreSQL process that was last given the locks."""

    @contextmanager
    def starting(self) -> Iterator[None]:
        """Take the claim, and keep other servers from starting until the block ends."""
        # If PostgreSQL has only just restarted, the servers that were running go first.
        uptime = "greatest(extract(epoch FROM now() - pg_postmaster_start_time()), 0)"
        self._ask(f"SELECT pg_sleep(%s - {uptime})", SECONDS_TO_RECLAIM)
        with self._taken():
            yield

    def keep(self) -> None:
        """A job. If another server has taken this one's place, this one stops: the two would not
        hear of each other's moves, or would sign each other's players out."""
        if self._backend is None or self.lost_because:
            return
        try:
            if self._own_backend() != self._backend and not self._end_old_backend():
                with self._taken():
                    pass
        except Error:
            self._connection.close()
            raise
        except ImproperlyConfigured as problem:
            self._connection.close()
            self.lost_because = str(problem)
            signal.raise_signal(signal.SIGTERM)

    @contextmanager
    def _taken(self) -> Iterator[None]:
        self._ask("SET lock_timeout = 0")
        self._ask("SELECT pg_advisory_lock(%s)", _STARTING)
        self._backend = self._own_backend()
        shared = "_shared" if settings.REDIS_URL else ""
        if self._ask(f"SELECT pg_try_advisory_lock{shared}(%s)", _SERVING) != [True]:
            raise ImproperlyConfigured(
                "Another server is already using this database. "
                "To run several processes, give every one of them the same REDIS_URL."
            )
        # Each process holds a lock named after its key, so the others can tell if theirs differs.
        key = int.from_bytes(hashlib.sha256(settings.SECRET_KEY.encode()).digest()[:3])
        if self._ask(
            """SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
               WHERE datname = current_database() AND locktype = 'advisory'
               AND classid = %s AND objid <> %s""",
            _KEYS,
            key,
        ):
            raise ImproperlyConfigured(
                "Another process serves this database with a different secret key. "
                "Give each the same OWARE_SECRET_KEY."
            )
        self._ask("SELECT pg_advisory_lock_shared(%s, %s)", _KEYS, key)
        yield
        self._ask("SELECT pg_advisory_unlock(%s)", _STARTING)

    def _own_backend(self) -> list[Any]:
        return self._ask("SELECT pid, backend_start FROM pg_stat_get_activity(pg_backend_pid())")

    def _end_old_backend(self) -> bool:
        """Whether it was still there. After a network fault it can be, with this server's locks."""
        ending = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                    WHERE pid = %s AND backend_start = %s"""
        return bool(self._ask(ending, *self._backend or ()))

    def _ask(self, statement: str, *values: Any) -> list[Any]:
        """The first row, which is empty if there is none."""
        with self._connection.cursor() as cursor:
            cursor.execute(statement, values)
            return list((cursor.description and cursor.fetchone()) or ())

    @cached_property
    def _connection(self) -> BaseDatabaseWrapper:
        connection = connections.create_connection(DEFAULT_DB_ALIAS)
        connection.inc_thread_sharing()  # A job runs on any thread of its pool.
        return connection


claim = Claim()
