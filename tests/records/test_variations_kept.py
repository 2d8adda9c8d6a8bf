"""An import keeps its variations, and is still known when it comes again."""

from tests.support.clients import Browser
from tests.support.studies import Studying

GAME = '[South "Ama"] 1. F {Solid} (1. A {Or} a (1... b)) f'
TREE = {"lines": ["Aa", "Ab"], "comments": {"A": "Or"}}
DIGEST_IN_0_1_0 = "e1aeee9a596296409544fe465c6fb32468a86e5e2a3ad55ed73ce6801f5220f2"


def imported(client, text):
    reply = client.site.http.post("/api/imports", content=text, headers=client.headers).json()
    client.token = reply["token"] or client.token
    (game,) = reply["games"]
    return game["id"], game["new"], [notice["message"] for notice in reply["notices"]]


def test_variations_are_stored_exported_and_begin_everybodys_study(site):
    client = site.client()
    id, *_ = imported(client, GAME)
    exported = client.get(f"/games/{id}.ogn").text
    assert exported.endswith("1. F {Solid} ( 1. A {Or} a ( 1... b ) ) 1... f\n")
    assert imported(client, exported) == (id, False, [])
    assert imported(client, GAME.replace("1... b", "1... c"))[1]

    page = Studying(Browser(site), game=id)
    assert page.read()["tree"] == TREE
    page.save([], {"F": "Mine"})
    assert page.browser.get(page.read()["download"]).text.endswith("1. F {Solid Mine} f\n")
    assert Studying(Browser(site), game=id).read()["tree"] == TREE


def test_a_game_whose_variations_were_dropped_is_a_duplicate_and_gains_them(site):
    client = site.client()
    id, *_ = imported(client, GAME)
    as_before = "UPDATE records_notes SET variations = NULL, digest = ? WHERE match_id = ?"
    site.sql(as_before, DIGEST_IN_0_1_0, id)
    without = client.get(f"/games/{id}.ogn").text
    for text in (without, GAME, GAME, without):
        assert imported(client, text) == (id, False, [])
    assert client.get("/api/study", game=id).json()["tree"] == TREE
    assert imported(client, GAME.replace("1... b", "1... c"))[1]


def test_the_report_says_what_became_of_a_faulty_variation(site):
    assert imported(site.client(), "1. F (1. A a 2. A) f (a fine move)")[2] == [
        "Move 2 (ply 3): A variation was cut short here, since A cannot be played.",
        "Move 1 (ply 2): A variation was not kept, since “fine” is not a pit's letter.",
    ]


def test_variations_beyond_a_files_moves_do_not_refuse_it(site):
    (notice,) = imported(site.client(), f"1. F ({'Aa ' * 500_000}) f")[2]
    assert notice.startswith("1 variation was not kept.")
