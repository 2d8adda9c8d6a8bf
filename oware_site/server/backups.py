"""A backup is a data folder: a SQLite file and the secret key, whatever database it came from."""

import re
import secrets
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections, router, transaction
from django.db.migrations.loader import MigrationLoader

from games.core.full_disk import in_one_line, is_disk_full
from games.matches.models import Match
from games.players.models import Player
from oware_site.data_folder import DATABASE_FILE, KEY_FILE, private_file, write_key

ROWS_AT_A_TIME = 2000
_FILE, _UNFINISHED = "backup", "unfinished"


def back_up(folder: Path) -> int:
    """Copy the site to a new folder, and return how many games the copy holds."""
    with _failing_in_one_line("Nothing was backed up."):
        if Match._meta.db_table not in connection.introspection.table_names():
            raise CommandError(f"There is no site in {settings.DATA_DIR}. Give its --data-dir.")
        _make_empty(folder)
        # A backup that was cut short must not look like one.
        unfinished = private_file(folder / f"{_UNFINISHED}-{secrets.token_hex(4)}")
        try:
            _write_database(unfinished)
            with closing(sqlite3.connect(unfinished)) as copy:
                games: int = copy.execute("SELECT count(*) FROM matches").fetchone()[0]
            write_key(folder, settings.SECRET_KEY)
            unfinished.rename(folder / DATABASE_FILE)
        except BaseException:
            with suppress(CommandError, OSError):
                _make_empty(folder)
            raise
        return games


def restore(folder: Path) -> int:
    """Give this empty site a backup's rows and secret key, and return how many games it has."""
    with _failing_in_one_line("Nothing was restored."):
        key = key_of(folder)
        if (log := folder / f"{DATABASE_FILE}-wal").exists() and log.stat().st_size:
            raise CommandError(f"{folder} is a data folder in use. Run `oware backup` on it first.")
        # A backup from an earlier release is migrated on the way, so work on a copy.
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
            copy = Path(shutil.copyfile(folder / DATABASE_FILE, Path(scratch, DATABASE_FILE)))
            if fault := _fault_of(copy):
                raise CommandError(f"{folder} cannot be restored: {fault}")
            with _attached(copy):
                if _is_empty(_FILE):
                    raise CommandError(f"{folder} cannot be restored: it has no games or players.")
                call_command("migrate", interactive=False, verbosity=0)
                if not _is_empty(DEFAULT_DB_ALIAS):
                    raise CommandError(
                        "This site has games or players already. "
                        "Restore into a new database or folder."
                    )
                # The key goes first: rows without it would be useless, and block another try.
                write_key(settings.DATA_DIR, key)
                _copy(_FILE, DEFAULT_DB_ALIAS)
                return Match.objects.using(_FILE).count()


def key_of(folder: Path) -> str:
    if not ((folder / DATABASE_FILE).is_file() and (folder / KEY_FILE).is_file()):
        raise CommandError(f"{folder} is not a backup: it needs {DATABASE_FILE} and {KEY_FILE}.")
    with suppress(UnicodeDecodeError):
        if key := (folder / KEY_FILE).read_text().strip("\0 \t\r\n"):
            return key
    raise CommandError(f"{folder} cannot be restored: its {KEY_FILE} is empty or damaged.")


@contextmanager
def _failing_in_one_line(outcome: str) -> Iterator[None]:
    try:
        yield
    except (Error, sqlite3.Error, OSError) as problem:
        raise CommandError(f"{outcome} {in_one_line(problem)}") from problem


def _make_empty(folder: Path) -> None:
    """Only what an unfinished backup left may be removed."""
    if not folder.is_file():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(folder.glob(f"{_UNFINISHED}*")) and all(map(_is_left_over, folder.iterdir())):
            for path in list(folder.iterdir()):
                path.unlink()
    if folder.is_file() or any(folder.iterdir()):
        raise CommandError(
            f"{folder} is in use. Name a new folder, so that nothing is overwritten."
        )


def _is_left_over(path: Path) -> bool:
    names = rf"{_UNFINISHED}(-[0-9a-f]{{8}})?(-journal)?|{KEY_FILE}(\.part)?"
    return re.fullmatch(names, path.name) is not None


def _write_database(file: Path) -> None:
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [str(file)])
    else:
        with _attached(file), transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            _copy(DEFAULT_DB_ALIAS, _FILE)


def _fault_of(file: Path) -> str | None:
    """Why a backup's database is of no use, if it is not."""
    damaged = "its database is cut off or damaged. Copy it again, or use another backup."
    try:
        with closing(sqlite3.connect(file)) as database:
            # SQLite reads the missing end of a last page as zeros, and may not notice.
            if file.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
                return damaged
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                return damaged
            if not database.execute(
                "SELECT 1 FROM sqlite_master WHERE name = 'matches'"
            ).fetchone():
                return "its database holds no site."
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError as problem:
        if is_disk_full(problem):
            raise
        return damaged
    if applied - MigrationLoader(None).disk_migrations.keys():
        return "a newer release of Oware made it. Upgrade first."
    return None


def _is_empty(database: str) -> bool:
    return not (_has_people(database) or Match.objects.using(database).exists())


def _has_people(database: str) -> bool:
    """Even a new site has players: the computer's levels."""
    return Player.objects.using(database).filter(computer_level=None).exists()


@contextmanager
def _attached(file: Path) -> Iterator[None]:
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings[_FILE] = connections.configure_settings({"default": given})["default"]
    try:
        _migrate_the_file()
        yield
    finally:
        connections[_FILE].close()


def _migrate_the_file() -> None:
    """A migration's queries go to the site's own database, unless a router sends them elsewhere."""
    to_the_file = SimpleNamespace(
        db_for_read=lambda *_, **_hints: _FILE, db_for_write=lambda *_, **_hints: _FILE
    )
    router.routers.append(to_the_file)
    try:
        call_command("migrate", database=_FILE, interactive=False, verbosity=0)
    finally:
        router.routers.remove(to_the_file)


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
