import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.support.clients import Browser, table
from tests.support.members import log_in, signed_up
from tests.support.site import BaseSite, eventually

GAME = '[South "Ama"]\n[North "Kofi"]\n[Date "1957.03.06"]\n\n1. F {Solid} f 2. B e\n'


def send(client, text, site=None):
    body = text.encode() if isinstance(text, str) else text
    reply = (site or client.site).http.post("/api/imports", content=body, headers=client.headers)
    client.token = reply.json().get("token") or client.token
    return reply


def ids(reply):
    return [game["id"] for game in reply.raise_for_status().json()["games"]]


def rounds(count):
    return "".join(f'[Round "{number}"]\n{GAME}' for number in range(count))


def test_an_import_is_a_finished_private_match_with_its_notes(site):
    (id,) = ids(send(site.client(), "\ufeff" + GAME))
    state = site.state(id)
    assert (state["status"], state["origin"], state["private"]) == ("finished", "import", True)
    assert (state["moves"], state["players"]["north"]["name"]) == ("FfBe", "Kofi")
    assert site.http.get(f"/api/games/{id}/notes").json() == {
        "imported": True,
        "tags": {"South": "Ama", "North": "Kofi", "Date": "1957.03.06"},
        "comments": {"1": "Solid"},
        "times": [],
    }
    assert "1. F {Solid} f 2. B e\n" in site.http.get(f"/games/{id}.ogn").text
    day = "SELECT date(started_at / 1000, 'unixepoch') FROM matches WHERE id = ?"
    assert site.sql(day, id) == [("1957-03-06",)]


def test_a_broken_game_is_a_problem_and_a_corrected_one_has_a_notice(site):
    reply = send(site.client(), f'{GAME}[Round "2"] 1. F a 2. F\n[Round "3"] 1. F+2').json()
    assert [game["game"] for game in reply["games"]] == [1, 3]
    assert reply["problems"] == [
        {"game": 2, "message": "Move 2 (ply 3): F cannot be played: it is empty."}
    ]
    assert reply["notices"] == [
        {"game": 3, "message": "Move 1 (ply 1): The record says F+2, but the move gains 0."}
    ]


def test_the_same_games_again_add_nothing(site):
    ama = site.client()
    first = ids(send(ama, rounds(2)))
    assert len(set(first)) == 2
    exported = site.http.get(f"/games/{first[1]}.ogn").text
    again = send(ama, rounds(2).replace("\n", "\r\n") + exported)
    assert ids(again) == [*first, first[1]]
    assert not any(game["new"] for game in again.json()["games"])
    assert not set(ids(send(site.client(), rounds(2)))) & set(first)


@pytest.mark.parametrize("servers", ["site", "two_processes"])
def test_imports_at_the_same_moment_add_each_game_once(servers, request):
    sites = request.getfixturevalue(servers)
    sites = [sites] if isinstance(sites, BaseSite) else sites
    ama = sites[0].client()
    (id,) = ids(send(ama, '[South "A\0ma"] F {a\0b}'))
    assert "F {a b}" in sites[-1].http.get(f"/games/{id}.ogn").text
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda n: send(ama, rounds(120), sites[n % len(sites)]), range(4)))
    assert len({id for reply in replies for id in ids(reply)}) == 120


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        pytest.param(b"", 422, "not a game record", id="empty"),
        pytest.param(b"Dear Ama, a fine day.", 422, "not a game record", id="letter"),
        pytest.param(b'\n[South "Zo\xe9"] F', 422, "UTF-8: line 2", id="latin-1"),
        pytest.param(b"1. F f\n" * 5001, 413, "5,000", id="games"),
        pytest.param((b"1. " + b"Ff" * 1000) * 501, 413, "1,000,000", id="moves"),
        pytest.param(b"F" + b" " * 5 * 1024 * 1024, 413, "5 MB", id="bytes"),
    ],
)
def test_a_file_that_cannot_be_taken_is_refused_with_the_cause(site, body, status, words):
    reply = send(site.client(), body)
    assert reply.status_code == status
    assert words in reply.json()["message"]


def test_a_played_match_is_exported_with_its_ending_and_imports_again(site):
    id, south, north = table(site, "FfB")
    assert '[Result "*"]' in site.http.get(f"/games/{id}.ogn").text
    south.send("resign")
    state = north.next("state", status="finished")
    record = site.http.get(f"/games/{id}.ogn")
    assert record.headers["Content-Disposition"] == f'attachment; filename="oware-{id}.ogn"'
    assert '[Termination "resignation"]\n[Winner "North"]' in record.text
    (copy,) = ids(send(site.client(), record.content))
    assert all(site.state(copy)[key] == state[key] for key in ("rules", "moves", "result"))
    assert site.state(copy)["players"]["south"]["name"] == state["players"]["south"]["name"]
    notes = site.http.get(f"/api/games/{id}/notes").json()
    assert (notes["imported"], len(notes["times"])) == (False, 3)


def test_the_page_takes_a_file_or_a_paste_and_lists_the_games_for_the_importer_alone(site):
    ama = Browser(site)
    page = ama.submit("/import", text='[South "<b>Ama</b>"] F f\n[Round "2"] 1. f').text
    assert "1 game imported" in page
    assert "1 game was not imported" in page
    assert "&lt;b&gt;Ama" in page
    assert "<b>Ama" not in page
    form = {"csrfmiddlewaretoken": ama.cookies["csrftoken"]}
    assert "1 game imported" in ama.post("/import", data=form, files={"file": GAME}).text
    assert "Nothing new" in ama.submit("/import", text=GAME).text
    mine = ama.listed("/my-games")
    assert len(mine) == 2
    assert not set(mine) & set(Browser(site).listed("/games"))


def test_the_page_keeps_a_paste_that_it_refuses(site):
    page = Browser(site).submit("/import", text="Dear Ama")
    assert page.status_code == 422
    assert "Dear Ama</textarea>" in page.text


def test_a_long_history_is_streamed_whole(server):
    ama = Browser(server)
    ama.submit("/import", text=rounds(450)).raise_for_status()
    reply = ama.get("/my-games.ogn")
    assert reply.headers["Transfer-Encoding"] == "chunked"
    assert re.findall(r'Round "(\d+)"', reply.text) == [str(n) for n in reversed(range(450))]


def test_the_command_fills_a_fresh_folder_and_fails_on_a_problem(new_site, tmp_path):
    site, file = new_site(), tmp_path / "games.ogn"
    file.write_text(GAME)
    first = site.command("import", file)
    assert (first.returncode, first.stderr) == (0, "")
    ((id,),) = site.sql("SELECT id FROM matches")
    assert f"/games/{id}\n" in first.stdout
    assert "belong to nobody" in first.stdout

    again = site.command("import", tmp_path / "missing", file, "-", input="1. F F")
    assert again.returncode == 1
    assert f"/games/{id} (already there)" in again.stdout
    assert "missing: No such file" in again.stderr
    assert "-, game 1, not imported: Move 1 (ply 2)" in again.stderr


def test_the_command_gives_the_games_to_a_member(server, tmp_path):
    member, file = signed_up(server), tmp_path / "games.ogn"
    file.write_text(GAME)
    assert "No member is called" in server.command("import", "--owner", "No one", file).stderr
    printed = server.command("import", "--owner", member.name.upper(), file).stdout
    (id,) = member.listed("/my-games")
    assert f"/games/{id}\n" in printed


def test_games_that_came_with_a_guest_are_not_added_again(site):
    member, phone = signed_up(site), Browser(site)
    phone.submit("/import", text=GAME).raise_for_status()
    log_in(phone, member.name)
    phone.submit("/account/guest-games", answer="move").raise_for_status()
    eventually(lambda: member.listed("/my-games"))
    assert "Nothing new" in member.submit("/import", text=GAME).text


def test_a_game_that_both_a_guest_and_their_account_had_is_held_once(site):
    member, phone = signed_up(site), Browser(site)
    member.submit("/import", text=GAME).raise_for_status()
    (own,) = member.listed("/my-games")
    phone.submit("/import", text=GAME + rounds(1)).raise_for_status()
    log_in(phone, member.name)
    phone.submit("/account/guest-games", answer="move").raise_for_status()
    eventually(lambda: len(member.listed("/my-games")) == 2)
    assert own in member.listed("/my-games")


def test_only_its_owner_deletes_an_import_and_nobody_a_played_game(site):
    ama, kofi = site.client(), site.client()
    (id,), _ = ids(send(ama, GAME)), send(kofi, GAME)
    for asker, match in ((kofi, id), (site.client(), id), (ama, ama.create())):
        assert site.http.delete(f"/api/imports/{match}", headers=asker.headers).status_code == 403
    assert Browser(site).submit(f"/games/{id}/delete").status_code == 403
    assert site.http.delete(f"/api/imports/{id}", headers=ama.headers).json() == {"deleted": True}
    assert site.http.get(f"/games/{id}").status_code == 404


def test_a_game_at_one_device_names_nobody(site):
    record = site.http.get(f"/games/{site.client().create(side='both')}.ogn").text
    assert '[South "?"]\n[North "?"]' in record


def test_an_import_dated_today_or_later_is_listed_below_todays_games(site):
    ama = Browser(site)
    played = ama.create(side="both")
    dates = (f"{datetime.now(UTC):%Y.%m.%d}", "2999.01.01")
    ama.submit("/import", text="".join(f'[Date "{date}"] F f\n' for date in dates))
    first, *imported = ama.listed("/my-games")
    assert (first, len(imported)) == (played, 2)


def test_numbers_that_are_two_games_are_refused_with_both(site):
    (problem,) = send(site.client(), "5 5 1 4").json()["problems"]
    assert "“E e A d” / “F f B e”. Write the pits as letters" in problem["message"]


def test_long_texts_are_cut_before_they_are_normalised(site):
    accents = "a" + "\u0301\u0316" * 150_000
    reply = send(site.client(), f'[South "{accents}"] F {{{accents}}}')
    assert [notice["message"] for notice in reply.json()["notices"]] == [
        "The tag South was cut to 255 characters.",
        "Move 1 (ply 1): 1 comment was cut to 4000 characters.",
    ]
    assert len(site.http.get(f"/api/games/{ids(reply)[0]}/notes").text) < 5000


def test_an_export_with_comments_that_it_had_to_move_is_still_the_same_game(site):
    ama = site.client()
    (id,) = ids(send(ama, "{Before} 1. F ; a {fine} move\nf"))
    assert ids(send(ama, site.http.get(f"/games/{id}.ogn").text)) == [id]


def test_imports_are_rate_limited(site, rate_limits):
    ama = site.client()
    replies = (send(ama, "") for _ in range(400))
    refusal = next(reply for reply in replies if reply.status_code != 422)
    assert refusal.status_code == 429
    assert "200 imports" in refusal.json()["message"]
