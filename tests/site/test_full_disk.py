"""A full disk leaves nothing broken behind."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from oware_site.data_folder import secret_key, write_key
from tests.support.full_disk import no_space

FIRST_RELEASE = Path(__file__).parents[1] / "releases/0.1.0.sql"
# Django records a migration that makes an index only after it has committed it.
RECORDING_FAILS = """
    CREATE TABLE IF NOT EXISTS django_migrations (id integer PRIMARY KEY, app, name, applied);
    CREATE TRIGGER no_space BEFORE INSERT ON django_migrations WHEN new.app = 'studies'
    BEGIN SELECT raise(ROLLBACK, 'no space'); END;
"""
LEFT_BY_THE_FIRST_RELEASE = f"""
    {FIRST_RELEASE.read_text("utf-8")}
    DELETE FROM django_migrations WHERE app = 'tournaments';
"""


@pytest.mark.parametrize("stored", ["", LEFT_BY_THE_FIRST_RELEASE], ids=["new", "upgrade"])
def test_a_migration_that_fails_changes_nothing_and_the_next_start_works(new_site, stored):
    site = new_site()
    site.data.mkdir()
    with closing(site.database()) as database:
        database.executescript(f"PRAGMA synchronous = OFF; {stored} {RECORDING_FAILS}")
        before = list(database.iterdump())
    assert site.refusal_to_start() == "Oware cannot start. The database cannot be used: no space\n"
    with closing(site.database()) as database:
        assert list(database.iterdump()) == before
    site.sql("DROP TRIGGER no_space")
    assert site.start().match()


def test_a_secret_key_is_whole_or_as_it_was(tmp_path, monkeypatch):
    new, old = tmp_path / "new", tmp_path / "old"
    new.mkdir()
    old.mkdir()
    key = secret_key(old)
    monkeypatch.setattr(os, "fsync", no_space)
    for write in (lambda: secret_key(new), lambda: write_key(old, "another")):
        with pytest.raises(OSError, match="No space"):
            write()
    assert {path.name for path in new.iterdir()} <= {"secret_key.lock"}
    assert secret_key(old) == key
