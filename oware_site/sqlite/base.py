"""Django's SQLite backend, with this process's transactions queued for the one write lock.

SQLite's own busy handler sleeps for longer and longer, so a move could lose the lock again and
again to pages that came after it.
"""

import threading
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_lock = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _has_lock = False

    def _start_transaction_under_autocommit(self) -> None:
        if not _lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._has_lock = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def set_autocommit(self, autocommit: bool, *arguments: Any, **options: Any) -> None:
        if autocommit:  # A transaction has ended.
            self._release()
        super().set_autocommit(autocommit, *arguments, **options)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release()

    def _release(self) -> None:
        if self._has_lock:
            self._has_lock = False
            _lock.release()
