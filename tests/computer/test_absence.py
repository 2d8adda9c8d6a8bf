"""A site without the libraries that are not made for every computer."""

import pytest

from tests.support import templates
from tests.support.clients import Browser
from tests.support.computer import against, exchange, finished
from tests.support.site import Site

HIDE = "import sys; sys.modules.update(dict.fromkeys(['numba', 'numpy', 'psycopg', 'rustworkx']))"


@pytest.fixture
def bare(tmp_path, template):
    (tmp_path / "sitecustomize.py").write_text(HIDE)
    site = Site(tmp_path / "site", PYTHONPATH=str(tmp_path))
    templates.link_folders(template, site.data)
    templates.restore_database(template, site.data)
    yield site
    site.kill()


def test_friends_play_and_review_and_nothing_offers_the_computer(bare):
    id = finished(bare.start(), "FfBe")
    assert bare.state(id)["moves"] == "FfBe"
    browser = Browser(bare)
    home, tools = browser.get("/").text, browser.get(f"/games/{id}/review").text
    assert "This site has no computer player." in home
    assert "Play the computer" not in home + browser.get("/lessons").raise_for_status().text
    assert 'data-tool="explore"' in tools
    assert 'data-tool="analysis"' not in tools

    guest = bare.guest()
    for reply in (
        guest.post("/api/games", computer=1),
        guest.post(f"/api/games/{id}/analysis"),
        guest.post(f"/api/games/{id}/values"),
        guest.post("/api/values"),
    ):
        assert (reply.status_code, reply.json()["code"]) == (409, "no_computer")
    assert "Traceback" not in bare.log, bare.log


def test_the_engine_and_postgresql_are_each_refused_in_one_line(bare):
    engine = bare.command("engine")
    assert (engine.returncode, engine.stderr.count("\n")) == (1, 1)
    assert "Numba is not installed" in engine.stderr
    bare.environment["DATABASE_URL"] = "postgres:///oware"
    backup = bare.command("backup", bare.folder / "backup")
    assert (backup.returncode, backup.stderr.count("\n")) == (1, 1)
    assert "add its bin folder to the PATH" in backup.stderr


def test_a_match_from_a_site_that_had_a_computer_can_be_finished_but_has_no_rematch(site, settings):
    _, _, socket = against(site)
    settings.HAS_COMPUTER = False
    exchange(socket)
    socket.send("resign")
    socket.state_with(status="finished")
    assert socket.refused("offer", kind="rematch")["code"] == "no_computer"
