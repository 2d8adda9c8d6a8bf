"""What any release stored must open, whole, in this one."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.clients import Browser
from tests.support.computer import TIMEOUT
from tests.support.members import log_in, who
from tests.support.site import eventually

RELEASES = sorted(Path(__file__).parent.glob("*.sql"))


def as_much_as(then, now):
    """A reply without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_much_as(then[name], now[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_much_as, then, now))
    return now


def site_from(dump, new_site):
    """A site that is not started, with a release's database, and what that release answered."""
    site = new_site()
    folder = site.folder / "data"
    folder.mkdir()
    (folder / "secret_key").write_text("the key of a site from an earlier release " * 2)
    with closing(site.database()) as database:
        database.executescript(dump.read_text("utf-8"))
    return site, json.loads(dump.with_suffix(".json").read_text("utf-8"))


@pytest.fixture(params=RELEASES, ids=lambda dump: dump.stem)
def stored(request, new_site):
    return site_from(request.param, new_site)


def expect_whole(site, facts):
    member = site.client(facts["token"])
    for path, then in facts["replies"].items():
        if "outdated" in then:  # Every kept release judged games in an earlier way.
            then["outdated"] = True
        assert as_much_as(then, member.get(path).json()) == then, path

    browser = Browser(site)
    log_in(browser, facts["member"])
    assert who(browser) == facts["member"]
    assert facts["in_play"] in browser.listed("/my-games")

    assert member.socket(facts["in_play"]).move("C")["moves"] == "FfBeC"
    assert len(member.post(f"{facts['tournament']}/start").json()["rounds"]) == 2
    assert site.match()


def test_its_data_folder_opens_and_play_goes_on(stored):
    site, facts = stored
    expect_whole(site.start(), facts)


def test_its_backup_restores_to_postgresql(stored, new_site, postgresql):
    old, facts = stored
    site = new_site(DATABASE_URL=postgresql.new_database(empty=True))
    site.command("restore", old.folder / "data", check=True)
    expect_whole(site.start(), facts)


A_FINISHED_ROUND_ROBIN = """
    UPDATE tournaments_tournament SET status = 'finished', system = 'round_robin';
    UPDATE tournaments_entry SET state = 'removed' WHERE name = 'Pupil 1';
    UPDATE matches SET moves = 'Ff', times = '1 1 ', explored = 1 WHERE origin = 'tournament';
    INSERT INTO matches_resumed (match_id, moved_at)
        SELECT id, moved_at FROM matches WHERE origin = 'tournament';
    INSERT INTO opening_moves VALUES
        ('quick', '4-4-4-4-4-4-4-4-4-4-4-4-0-0-S', 'F', 3, 0, 1),
        ('quick', '4-4-4-4-4-0-5-5-5-5-4-4-0-0-N', 'f', 1, 0, 0);
"""


def test_a_tournament_of_the_first_release_becomes_private_and_keeps_its_standings(new_site):
    site, facts = site_from(Path(__file__).with_name("0.1.0.sql"), new_site)
    with closing(site.database()) as database:
        database.executescript(A_FINISHED_ROUND_ROBIN)
    stranger = site.start().client()

    seen = stranger.get(facts["tournament"]).json()
    standings = [(row["rank"], row["name"], row["points"]) for row in seen["standings"]]
    assert standings == [(1, "Pupil 1", 1), (1, "Pupil 2", 1), (3, "Pupil 0", 0)]
    assert (seen["private"], seen["chat"]) == (True, "phrases")

    state = site.state(seen["rounds"][0][0]["game"])
    assert (state["private"], state["version"]) == (True, 2)
    assert "Pupil" not in stranger.get("/").text + stranger.get("/games").text
    assert "Pupil" not in stranger.get("/api/games", status="playing").text
    explored = "SELECT pit, south, draws, north FROM opening_moves WHERE rules = 'quick'"
    assert site.sql(explored) == [("F", 2, 0, 1)]


WORK_LEFT_UNDONE = """
    UPDATE matches SET status = 'playing', reason = '', winner = '', moves = '', times = '',
        start = substr(start, 1, length(start) - 1) || iif(south_id < 0, 'S', 'N')
        WHERE origin = 'computer';
    DELETE FROM rating_changes;
    DELETE FROM ratings;
    INSERT INTO rating_endings (match_id)
        SELECT id FROM matches WHERE rated AND status = 'finished';
"""


def test_work_that_the_first_release_left_undone_is_done(new_site):
    site, _ = site_from(Path(__file__).with_name("0.1.0.sql"), new_site)
    with closing(site.database()) as database:
        database.executescript(WORK_LEFT_UNDONE)
    [(waiting,)] = site.sql("SELECT count(*) FROM rating_endings")
    [(id,)] = site.sql("SELECT id FROM matches WHERE origin = 'computer'")
    assert waiting
    site.start()
    eventually(lambda: site.sql("SELECT count(*) FROM rating_changes") == [(2 * waiting,)])
    eventually(lambda: site.state(id)["ply"] == 1, TIMEOUT)
