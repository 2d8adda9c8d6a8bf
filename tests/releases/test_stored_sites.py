"""What any release stored must open, whole, in this one."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.clients import Browser
from tests.support.members import log_in, who

RELEASES = sorted(Path(__file__).parent.glob("*.sql"))


def as_much_as(then, now):
    """A reply without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_much_as(then[name], now[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_much_as, then, now))
    return now


@pytest.fixture(params=RELEASES, ids=lambda dump: dump.stem)
def stored(request, new_site):
    """A site that is not started, with a release's database, and what that release answered."""
    site = new_site()
    folder = site.folder / "data"
    folder.mkdir()
    (folder / "secret_key").write_text("the key of a site from an earlier release " * 2)
    with closing(site.database()) as database:
        database.executescript(request.param.read_text("utf-8"))
    return site, json.loads(request.param.with_suffix(".json").read_text("utf-8"))


def expect_whole(site, facts):
    member = site.client(facts["token"])
    for path, then in facts["replies"].items():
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
    site = new_site(DATABASE_URL=postgresql.new_database())
    site.command("restore", old.folder / "data", check=True)
    expect_whole(site.start(), facts)
