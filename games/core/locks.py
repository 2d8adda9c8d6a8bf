"""Locks that hold across the processes of a site. Only one process serves a SQLite database."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from django.db import Error, connection
from django.db.models import QuerySet

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_registry_lock = threading.Lock()


def advisory_key(name: str) -> int:
    """It is negative, to stay clear of those that `oware serve` takes at its start."""
    return -1 - zlib.crc32(name.encode())


def _advisory(function: str, name: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [advisory_key(name)])


def lock_until_commit(name: str) -> None:
    """Call it inside a transaction. On SQLite, a transaction already excludes all others."""
    _advisory("pg_advisory_xact_lock", name)


@contextmanager
def named_lock(name: str) -> Iterator[None]:
    """It needs no transaction, so moves never wait for it."""
    with _registry_lock:
        lock = _locks.setdefault(name, threading.Lock())
    with lock:
        _advisory("pg_advisory_lock", name)
        try:
            yield
        finally:
            with suppress(Error):  # A connection that has failed holds no lock.
                _advisory("pg_advisory_unlock", name)


def lock_in_order(rows: QuerySet[Any]) -> None:
    """Call it before a transaction changes several rows. One order for all prevents deadlocks."""
    # SQLite has no row locks, and would walk the whole table to give the rows in this order.
    if connection.features.has_select_for_update:
        list(rows.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))
