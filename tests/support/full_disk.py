"""The errors of a full disk, for the tests' own process. Making a real one needs root."""

import errno
import sqlite3
from contextlib import contextmanager

import pytest
from django.db.backends.sqlite3.base import SQLiteCursorWrapper


def no_space(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@contextmanager
def database_full(writes=("INSERT", "UPDATE", "DELETE", "VACUUM")):
    """Statements that start with any of `writes` fail, with an error that SQLite itself made."""
    execute = SQLiteCursorWrapper.execute

    def execute_or_fail(cursor, statement, *values):
        if statement.lstrip().startswith(writes):
            one_page = sqlite3.connect(":memory:")
            try:
                one_page.executescript("PRAGMA max_page_count = 1; CREATE TABLE too_much (a)")
            finally:
                one_page.close()
        return execute(cursor, statement, *values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SQLiteCursorWrapper, "execute", execute_or_fail)
        yield
