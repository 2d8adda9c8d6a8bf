"""Saving a study, sharing it, and what becomes of it with its author."""

import io
import json
from itertools import islice
from zipfile import ZipFile

import pytest

from engine.game import ABAPA, Game
from tests.support.clients import Browser, table
from tests.support.members import PASSWORD, log_in, moderator, press_in_admin, signed_up, who
from tests.support.studies import Studying

EMPTY = {"lines": [], "comments": {}}


def finished(site):
    id, south, _north = table(site, "FfBe", rules="abapa")
    south.send("resign")
    south.next("state", status="finished")
    return id


def shared(site, **subject):
    """Its author's page, and its secret."""
    page = Studying(Browser(site), **subject)
    page.save(["Aa"], {"A": "<b>Mine</b>"})
    return page, page.share().json()["link"].split("/")[-1]


def read_shared(browser, secret, **subject):
    return browser.get(f"/api/study/shared/{secret}", params=subject or {"rules": "abapa"})


def openings(game, plies):
    if plies == 0:
        yield game.moves
    else:
        for pit in game.legal():
            yield from openings(game.play(pit), plies - 1)


def test_a_visitor_becomes_a_guest_at_their_first_save_which_nobody_else_sees(site):
    id, browser = finished(site), Browser(site)
    page = Studying(browser, game=id)
    assert who(browser) is None
    page.save(["FfA", "Ff", "FfAa", "FfBe", "FfBeA"], {"": " One\x00\ntwo ", "E": "Or", "F": ""})
    assert who(browser)
    tree = {"lines": ["FfBeA", "FfAa", "E"], "comments": {"": "One\ntwo", "E": "Or"}}
    assert page.read()["tree"] == tree
    stranger = signed_up(site)
    assert Studying(stranger, game=id).read()["tree"] == EMPTY
    download = page.read()["download"]
    assert stranger.get(download).status_code == 404
    assert stranger.submit(download.replace(".ogn", "/delete")).status_code == 404
    assert " ".join(browser.get(download).text.split()).endswith(
        "1. F {Before the first move: One two} ( 1. E {Or} ) 1... f 2. B ( 2. A a ) "
        "2... e ( 2... e 3. A ) 0-0"
    )


def test_a_position_is_one_subject_however_it_is_written(site):
    browser = Browser(site)
    Studying(browser).save(["Ff", "Fa"])
    same = Studying(browser, rules="abapa", fen="4-4-4-4-4-4-4-4-4-4-4-4-0-0-S").read()
    assert browser.get(same["download"]).text.endswith("\n1. F f ( 1... a )\n")
    assert Studying(browser, rules="quick").read()["tree"] == EMPTY


def test_a_stale_tab_erases_nothing_and_a_repeated_save_succeeds(site):
    browser = Browser(site)
    first, second, repeat = (Studying(browser) for _ in range(3))
    first.save(["Ff"])
    assert repeat.save(["Ff"]).json()["saved"]
    reply = second.save(["Aa"]).json()
    assert (reply["saved"], reply["study"]["tree"]["lines"]) == (False, ["Ff"])


@pytest.mark.parametrize(
    ("lines", "comments", "status", "code"),
    [
        (["FfF", "Aa"], {}, 422, "illegal_move"),
        (["f"], {}, 422, "illegal_move"),
        ([], {"FF": "Where?"}, 422, "illegal_move"),
        (["F\x00"], {}, 422, "malformed"),
        ([], {"": "x" * 4001}, 413, "too_large"),
        ([], dict.fromkeys(islice(openings(Game.new(), 2), 13), "x" * 4000), 413, "too_large"),
        (list(islice(openings(Game.new(ABAPA), 5), 4500)), {}, 413, "too_large"),
    ],
)
def test_a_bad_tree_is_refused_and_makes_no_guest(site, lines, comments, status, code):
    browser = Browser(site)
    reply = Studying(browser).save(lines, comments)
    assert (reply.status_code, reply.json()["code"], who(browser)) == (status, code, None)


def test_a_subject_is_a_finished_match_or_a_possible_position(site):
    def code(**subject):
        return site.client().get("/api/study", **subject).json()["code"]

    assert code(game=site.match()[0]) == "not_finished"
    assert code(game="nothing") == "not_found"
    assert code(rules="abapa", fen="4-4") == "malformed"
    assert code() == code(rules="chess") == code(game="x", rules="abapa") == "invalid"


def test_a_player_keeps_500_studies_and_can_still_change_them(site):
    member = signed_up(site)
    page = Studying(member)
    page.save(["F"])
    site.sql(
        """WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 499)
        INSERT INTO studies_study
            (author_id, rules, start, lines, comments, saved_at, is_taken_down)
        SELECT author_id, rules, CAST(n AS text), lines, comments, saved_at, false
        FROM numbers, studies_study WHERE author_id = (SELECT id FROM players_player WHERE name = ?)
        """,
        member.name,
    )
    assert Studying(member, rules="quick").save(["F"]).json()["code"] == "quota"
    assert page.save(["Ff"]).json()["saved"]


def test_a_link_shows_a_study_until_it_is_withdrawn(site):
    id, reader = finished(site), Browser(site)
    page, secret = shared(site, game=id)
    assert page.share().json()["link"].endswith(secret)
    arrival = reader.get(f"/studies/shared/{secret}").url
    assert (arrival.path, arrival.params["study"]) == (f"/games/{id}", secret)
    study = read_shared(reader, secret, game=id).json()
    assert (study["tree"]["lines"], study["author"]) == (["Aa"], who(page.browser))
    assert "( 1. A {<b>Mine</b>} a )" in reader.get(study["download"]).text
    assert read_shared(reader, secret, rules="abapa").status_code == 404
    assert Studying(reader, game=id).share(False).status_code == 404

    assert page.share(False).json()["link"] is None
    assert not page.share().json()["link"].endswith(secret)
    assert read_shared(reader, secret, game=id).status_code == 404
    assert reader.get(study["download"]).status_code == 404
    assert "no longer shared" in reader.get(f"/studies/shared/{secret}").text


def test_a_host_sees_only_shared_studies_and_can_take_one_down(site):
    host, private = moderator(site), Studying(signed_up(site))
    private.save(["F"])
    page, secret = shared(site)
    assert private.browser.name not in host.get("/admin/studies/study/").raise_for_status().text
    id = page.read()["download"].split("/")[-1].removesuffix(".ogn")
    assert "&lt;b&gt;Mine" in press_in_admin(host, "studies/study", id, "take_down")
    assert read_shared(Browser(site), secret).status_code == 404
    assert page.share().json()["code"] == "taken_down"
    assert page.read()["tree"]["lines"] == ["Aa"]
    press_in_admin(host, "studies/study", id, "put_back")
    assert read_shared(Browser(site), secret).status_code == 200


def test_its_author_finds_it_from_my_games_and_deletes_it(site):
    id = finished(site)
    page, secret = shared(site, game=id)
    assert 'href="/studies"' in page.browser.get("/my-games").text
    listing = page.browser.get("/studies").text
    assert f'href="/games/{id}' in listing
    assert "&lt;b&gt;Mine" in listing
    assert id not in page.browser.submit(page.read()["download"].replace(".ogn", "/delete")).text
    assert page.read()["tree"] == EMPTY
    assert read_shared(page.browser, secret, game=id).status_code == 404


def test_a_study_that_is_emptied_leaves_the_list(site):
    page = Studying(Browser(site))
    page.save(["F"])
    assert page.save([]).json()["study"]["download"] is None


def test_a_guests_studies_join_those_of_their_account(site):
    member = signed_up(site)
    Studying(member).save(["Ab"], {"A": "Ours"})
    page, secret = shared(site)
    Studying(page.browser, rules="quick").save(["C"])
    assert "lose the 2 studies" in page.browser.get("/logout").text
    assert "saved 2 studies" in log_in(page.browser, member.name).text
    page.browser.submit("/account/guest-games", answer="move")
    both = {"lines": ["Ab", "Aa"], "comments": {"A": "Ours\n<b>Mine</b>"}}
    assert Studying(member).read()["tree"] == both
    assert Studying(member, rules="quick").read()["tree"]["lines"] == ["C"]
    assert read_shared(Browser(site), secret).status_code == 404


def test_a_study_of_an_import_outlives_a_login_to_an_account_with_the_same_game(site):
    member, guest = signed_up(site), Browser(site)
    for browser in (member, guest):
        browser.submit("/import", text="F f B e")
    (id,) = guest.listed("/my-games")
    Studying(guest, game=id).save(["A"])
    log_in(guest, member.name)
    guest.submit("/account/guest-games", answer="move")
    assert Studying(member, game=id).read()["tree"]["lines"] == ["A"]


def test_it_is_in_the_data_download_and_goes_with_the_account(site):
    page, secret = shared(site)
    member = signed_up(site, browser=page.browser)
    with ZipFile(io.BytesIO(member.get("/account/data.zip").raise_for_status().content)) as files:
        assert "1. A {<b>Mine</b>} a" in files.read("studies.ogn").decode()
        assert json.loads(files.read("studies.jsonl"))["lines"] == ["Aa"]
    member.submit("/account/delete", password=PASSWORD)
    assert site.sql("SELECT id FROM studies_study WHERE secret = ?", secret) == []
