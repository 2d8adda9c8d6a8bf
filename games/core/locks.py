"""A lock that is known by its name, and that holds across the processes of a site."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from django.db import Error, connection

from games.core.sql import first_row

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_registry_lock = threading.Lock()


@contextmanager
def named_lock(name: str) -> Iterator[None]:
    """Unlike a lock on a row, it needs no transaction, so moves never wait for it."""
    with _registry_lock:
        lock = _locks.setdefault(name, threading.Lock())
    with lock:
        if connection.vendor == "sqlite":  # Only one process serves a SQLite database.
            yield
            return
        number = -1 - zlib.crc32(name.encode())  # The site's other advisory locks are positive.
        first_row("SELECT pg_advisory_lock(%s)", number)
        try:
            yield
        finally:
            with suppress(Error):  # A connection that has failed holds no lock.
                first_row("SELECT pg_advisory_unlock(%s)", number)
