"""Backing up, restoring, and moving between databases."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Browser, play, table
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
    old.command("backup", tmp_path / "copy", check=True)
    new.command("restore", tmp_path / "copy", check=True)
    assert "already" in new.command("restore", tmp_path / "copy").stderr
    assert new.start().client().create(computer=1)
