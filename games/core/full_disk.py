"""Tells a full disk from other failures, since its remedy is one that a host can be told."""

import errno
import sqlite3

from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal, unavailable

_POSTGRESQL_DISK_FULL = "53100"


def is_disk_full(problem: BaseException | None) -> bool:
    """Whether a full disk is behind this, however many other errors it has caused since."""
    return problem is not None and (
        getattr(problem, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(problem, "sqlite_errorcode", None)
        in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        or getattr(problem, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or is_disk_full(problem.__cause__ or problem.__context__)
    )


def disk_full() -> Refusal:
    message = _("The server's disk is full, so nothing can be saved. Tell whoever runs this site.")
    return Refusal("unavailable", message, 503)


def refusal_for(problem: BaseException) -> Refusal:
    """What a visitor is told when the database has failed."""
    return disk_full() if is_disk_full(problem) else unavailable()


def in_one_line(problem: BaseException) -> str:
    """What a command tells the host of a failure of a disk or a database."""
    if is_disk_full(problem):
        return "The disk is full. Free some space and try again."
    return " ".join(str(problem).split())
