"""Django's SQLite backend, with this process's transactions queued for the one write lock.

SQLite has each wait by sleeping longer and longer, so a move could lose the lock again and again
to pages that came after it.
"""

import threading
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        if not _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._has_turn = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._give_way()
            raise

    def set_autocommit(self, autocommit: bool, *arguments: Any, **options: Any) -> None:
        if autocommit:  # A transaction has ended.
            self._give_way()
        super().set_autocommit(autocommit, *arguments, **options)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._give_way()

    def _give_way(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
