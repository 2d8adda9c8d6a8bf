"""A backup is a data folder: a SQLite file and the secret key, whatever database it came from."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from games.matches.models import Match
from games.players.models import Player
from oware_site.data_folder import DATABASE_FILE, KEY_FILE, private_file

ROWS_AT_A_TIME = 2000
_FILE = "backup"


def back_up(folder: Path) -> None:
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise CommandError(
            f"{folder} is in use. Name a new folder, so that nothing is overwritten."
        )
    if Player._meta.db_table not in connection.introspection.table_names():
        raise CommandError(f"There is no site in {settings.DATA_DIR}. Give its --data-dir.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A backup that was cut short must not look like one.
    unfinished = private_file(folder / "unfinished")
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [str(unfinished)])
    else:
        with _attached(unfinished), transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            _copy(DEFAULT_DB_ALIAS, _FILE)
    private_file(folder / KEY_FILE).write_text(settings.SECRET_KEY)
    unfinished.rename(folder / DATABASE_FILE)


def restore(folder: Path) -> str:
    """Fill this site's empty database from a backup, and return the backup's secret key."""
    if not ((folder / DATABASE_FILE).is_file() and (folder / KEY_FILE).is_file()):
        raise CommandError(f"{folder} is not a backup: it needs {DATABASE_FILE} and {KEY_FILE}.")
    if (log := folder / f"{DATABASE_FILE}-wal").exists() and log.stat().st_size:
        raise CommandError(f"{folder} is a data folder in use. Run `oware backup` on it first.")
    call_command("migrate", interactive=False, verbosity=0)
    if _has_people(DEFAULT_DB_ALIAS) or Match.objects.exists():
        raise CommandError(
            "This site has games or players already. Restore into a new database or folder."
        )
    # A backup from an earlier release is migrated on the way, so work on a copy.
    with (
        tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch,
        _attached(Path(shutil.copy(folder / DATABASE_FILE, scratch))),
    ):
        _copy(_FILE, DEFAULT_DB_ALIAS)
    return (folder / KEY_FILE).read_text().strip()


def _has_people(database: str) -> bool:
    """Even a new site has players: the computer's levels."""
    return Player.objects.using(database).filter(computer_level=None).exists()


@contextmanager
def _attached(file: Path) -> Iterator[None]:
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings[_FILE] = connections.configure_settings({"default": given})["default"]
    try:
        call_command("migrate", database=_FILE, interactive=False, verbosity=0)
        yield
    finally:
        connections[_FILE].close()


def _copy(source: str, target: str) -> None:
    """Every row as it is. Foreign keys are checked at the commit, so the order is free."""
    models, database = apps.get_models(include_auto_created=True), connections[target]
    quoted = database.ops.quote_name
    with transaction.atomic(target), database.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {quoted(model._meta.db_table)}")
        for model in models:
            fields = model._meta.concrete_fields
            rows = model._base_manager.using(source).values_list(*(f.attname for f in fields))
            prepared = (
                [f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)]
                for row in rows.iterator(ROWS_AT_A_TIME)
            )
            # Not `bulk_create`, which would give `auto_now` fields the present time.
            table, columns = quoted(model._meta.db_table), [quoted(str(f.column)) for f in fields]
            marks = ", ".join(["%s"] * len(columns))
            insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
            while batch := list(islice(prepared, ROWS_AT_A_TIME)):
                cursor.executemany(insert, batch)
        # No sequence can go on from the computer's ids, which are below zero.
        counted = [model for model in models if model is not Player or _has_people(target)]
        for statement in database.ops.sequence_reset_sql(no_style(), counted):
            cursor.execute(statement)
