"""Backing up, restoring, and moving between databases."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from tests.support.clients import Browser, play, table
from tests.support.full_disk import database_full, no_space
from tests.support.games import long_game


def test_a_backup_made_in_mid_game_is_a_data_folder(new_site, tmp_path):
    site, moves = new_site().start(), long_game(620)
    id, south, north = table(site, moves[:10], rules="abapa")
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(site.command, "backup", tmp_path / "copy", check=True)
        play(south, north, moves[10:])
        backup.result()
    state = new_site("--data-dir", tmp_path / "copy").start().state(id)
    assert state["ply"] >= 10
    assert moves.startswith(state["moves"])
    assert "overwritten" in site.command("backup", tmp_path / "copy").stderr
    assert "no site" in new_site().command("backup", tmp_path / "other").stderr


def test_a_site_moves_from_sqlite_to_postgresql_and_back_whole(new_site, postgresql, tmp_path):
    site = new_site().start()
    browser, friend = Browser(site), site.client()
    id = browser.create(side="south")
    friend.join(id)
    south = browser.socket(id)
    south.send("chat", text="Ɛte sɛn?")
    south.next("chat")
    for step, database in enumerate([postgresql.new_database(), ""]):
        state = play(south, friend.socket(id, site), "FfBe"[2 * step :][:2])
        site.command("backup", tmp_path / str(step), check=True)
        site = new_site(DATABASE_URL=database)
        site.command("restore", tmp_path / str(step), check=True)
        browser.site = friend.site = site.start()

        south = browser.socket(id)
        assert (south.seat, south.state) == ("south", state)
        assert friend.get(f"/api/games/{id}/chat").json()["lines"][0]["text"] == "Ɛte sɛn?"
        assert site.match()
    assert "players already" in site.command("restore", tmp_path / "0").stderr
    assert "not a backup" in site.command("restore", tmp_path).stderr


def test_a_site_where_nobody_has_played_moves_too_and_no_game_is_overwritten(
    new_site, postgresql, tmp_path
):
    old, new = new_site(), new_site(DATABASE_URL=postgresql.new_database(empty=True))
    old.command("import", "-", input="F f B e", check=True)
    assert "Backed up 1 game to" in old.command("backup", tmp_path / "copy").stdout
    assert "Restored 1 game." in new.command("restore", tmp_path / "copy").stdout
    assert "already" in new.command("restore", tmp_path / "copy").stderr
    assert new.start().client().create(computer=1)


@pytest.fixture
def backup(template, tmp_path):
    """The database of a backup that is sound, but of a site on which nothing has happened."""
    for name in ("secret_key", "oware.sqlite3"):
        shutil.copy(template / name, tmp_path)
    return tmp_path / "oware.sqlite3"


def come_from_the_future(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'matches', '9999_new', '')")


def lose_a_page(file):
    whole = file.read_bytes()
    file.write_bytes(whole[:4096] + bytes(4096) + whole[8192:])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(b""), "holds no site"),
        (lambda file: file.write_bytes(file.read_bytes()[:8192]), "cut off"),
        (lambda file: file.write_bytes(file.read_bytes()[:-1]), "cut off"),
        (lambda file: file.write_bytes(b"x" * 4096), "damaged"),
        (lose_a_page, "damaged"),
        (lambda file: file.with_name("secret_key").write_text(""), "secret_key is empty"),
        (come_from_the_future, "newer release"),
    ],
)
def test_a_bad_backup_is_refused(backup, spoil, words):
    spoil(backup)
    with pytest.raises(CommandError, match=words):
        call_command("restore", backup.parent)


def test_a_backup_of_nothing_is_refused_in_one_line(backup, new_site):
    site = new_site()
    refused = site.command("restore", backup.parent)
    [line] = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert "no games or players" in line
    assert (site.data / "secret_key").read_text() != backup.with_name("secret_key").read_text()


def test_a_restore_on_a_full_disk_is_refused(backup, monkeypatch):
    monkeypatch.setattr(shutil, "copyfile", no_space)
    with pytest.raises(CommandError, match=r"Nothing was restored\. The disk is full"):
        call_command("restore", backup.parent)


@pytest.fixture
def own_database(django_db_setup, django_db_blocker):
    """Unlike `db`, outside a transaction, as SQLite's VACUUM must be."""
    with django_db_blocker.unblock():
        yield


@pytest.mark.usefixtures("own_database")
def test_a_backup_that_fails_or_is_killed_does_not_block_the_next(tmp_path):
    with database_full(), pytest.raises(CommandError, match="The disk is full"):
        call_command("backup", tmp_path)
    assert not list(tmp_path.iterdir())

    for name in ("unfinished", "unfinished-0a1b2c3d-journal", "secret_key", "unfinished novel"):
        (tmp_path / name).write_text("Something")
    with pytest.raises(CommandError, match="overwritten"):
        call_command("backup", tmp_path)
    (tmp_path / "unfinished novel").unlink()
    call_command("backup", tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"oware.sqlite3", "secret_key"}
