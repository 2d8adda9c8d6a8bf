"""Which matches are listed, and for whom."""

import html
import re

from django.utils.html import strip_tags

from tests.support.clients import Browser, table
from tests.support.site import eventually


def listed(client, **query):
    return [game["id"] for game in client.get("/api/games", **query).json()["games"]]


def finish(client, id):
    socket = client.socket(id)
    socket.send("resign")
    socket.next("state", status="finished")
    socket.close()


def test_a_stranger_finds_no_invite_private_match_or_match_at_one_device(site):
    owner, stranger = Browser(site), Browser(site)
    hidden = [owner.create(), owner.create(private="on"), owner.create(one_device="")]
    hidden.append(owner.create(private="on"))
    for id in (hidden[1], hidden[3]):
        site.client().join(id)
    finish(owner, hidden[3])
    name = site.state(hidden[1])["players"]["south"]["name"]

    found = [
        id
        for path in ("/", "/live", "/live/best", "/games", "/my-games")
        for id in stranger.listed(path)
    ]
    for query in ({"status": "playing"}, {"status": "finished"}, {"player": name}):
        found += listed(site.client(), **query)
    assert not set(found) & set(hidden)
    assert set(owner.listed("/my-games")) == set(hidden)


def test_a_private_match_is_listed_by_name_for_its_players(site):
    id, south, north = site.match(private=True)
    south.post("/api/me", name="Private person")
    assert listed(north, player="Private person") == [id]
    assert listed(site.client(), player="Private person") == []


def test_a_match_is_live_until_nobody_has_moved_for_ten_minutes(site):
    id, south, _ = table(site)
    assert id == listed(site.client(), status="playing")[0]
    site.sql("UPDATE matches SET moved_at = moved_at - 601000 WHERE id = ?", id)
    assert id not in listed(site.client(), status="playing")
    south.move("A")
    assert id in listed(site.client(), status="playing")


def test_a_match_that_began_weeks_ago_is_live_again_once_it_is_moved_in(site):
    ids = {}
    for private in (True, False):
        id, south, _ = site.match(private=private)
        socket, ids[private] = south.socket(id), id
        weeks_ago = "started_at = 5, moved_at = 5, version = version + 1"
        site.sql(f"UPDATE matches SET {weeks_ago} WHERE id = ?", id)
        socket.next("state")
        socket.move("A")
    # Other tests' matches are newer, so look past them.
    oldest = {"status": "playing", "cursor": "6-0"}
    assert eventually(lambda: listed(site.client(), **oldest)) == [ids[False]]


def test_pages_hold_every_match_once_newest_first(new_site):
    site = new_site().start()
    browser, friend, made = Browser(site), site.client(), []
    for _ in range(45):
        made.append(friend.create())
        browser.submit(f"/games/{made[-1]}/join")
        finish(friend, made[-1])
    # Matches that start in one millisecond must not fall between two pages.
    site.sql("UPDATE matches SET started_at = 5 WHERE rowid <= 30")
    expected = made[:29:-1] + sorted(made[:30], reverse=True)

    found, query = [], {}
    while query.get("cursor", "first"):
        page = friend.get("/api/games", status="finished", **query).json()
        found += [game["id"] for game in page["games"]]
        query = {"cursor": page["next"]}
    assert found == expected

    for path in ("/my-games", "/games"):
        found, older = browser.listed(path), ""
        while link := re.search(r'rel="next" href="(.*?)"', browser.get(path + older).text):
            older = html.unescape(link[1])
            found += browser.listed(path + older)
        assert found == expected


def test_the_home_page_leads_with_the_matches_that_wait_for_you(site):
    browser = Browser(site)
    mine, theirs = browser.create(side="south"), browser.create(side="north")
    site.client().join(mine)
    site.client().join(theirs)
    assert browser.listed("/")[:2] == [mine, theirs]


def test_an_invite_to_play_again_waits_for_its_friend_and_not_for_its_sender(site):
    ama, kofi = Browser(site), Browser(site)
    last = ama.create()
    kofi.submit(f"/games/{last}/join", name="Kofi")
    finish(ama, last)
    again = kofi.submit(f"/games/{last}/again").url.path.split("/")[-1]
    assert ama.listed("/")[0] == again
    assert "Kofi wants to play again" in ama.get("/").text
    assert "match-row--waiting" not in kofi.get("/").text


def test_an_old_offer_of_a_rematch_leaves_the_home_page(site):
    ama, kofi = Browser(site), site.client()
    id = ama.create()
    kofi.join(id)
    finish(ama, id)
    socket = kofi.socket(id)
    socket.send("offer", kind="rematch")
    socket.next("state")
    assert ama.listed("/") == [id]
    site.sql("UPDATE matches SET ended_at = ended_at - 15 * 86400000 WHERE id = ?", id)
    assert ama.listed("/") == []


def test_a_card_has_the_board_the_winner_and_the_cause_and_comes_before_the_figures(site):
    browser, friend = Browser(site), site.client()
    id = browser.create(side="north", fen="9-0-0-0-0-1-0-0-0-0-1-3-14-20-S", rules="abapa")
    friend.join(id)
    finish(friend, id)
    card, _figures = browser.get("/my-games").text.split('class="card figures"')
    assert "You won by resignation" in " ".join(strip_tags(card).split())
    seeds = [(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)h0", card)]
    assert len(seeds) == 48
    # North is nearest, so North's store is on the right, and South's A is the far row's last pit.
    assert sum(x > 228 for x, _y in seeds) == 20
    assert sum(195 < x < 225 and y < 60 for x, y in seeds) == 9


def test_a_stored_result_is_never_judged_again(site):
    id, south, _ = site.match(fen="2-2-2-2-2-2-2-2-2-2-2-2-20-4-S", rules="abapa")
    finish(south, id)
    # As if the rules had changed: today's would have ended this game before its first move.
    start = "1-1-1-1-1-1-1-1-1-1-1-0-25-12-S"
    site.sql("UPDATE matches SET start = ?, moves = 'Aa' WHERE id = ?", start, id)
    assert site.state(id)["result"] == {
        "winner": "north",
        "reason": "resignation",
        "score": [20, 4],
    }
    assert len(site.http.get(f"/api/games/{id}/positions").json()["positions"]) == 3


def test_names_are_text_in_every_list(site):
    id, south, _ = site.match()
    south.post("/api/me", name='"><script>x</script>')
    south.socket(id).move("F")
    pages = [site.http.get("/live", params={"current": id}).text]
    finish(south, id)
    pages += [site.http.get(path).text for path in ("/games", f"/games/{id}")]
    site.http.cookies.clear()
    for page in pages:
        assert "&lt;script&gt;x" in page
        assert "<script>x" not in page


def test_a_record_that_has_no_result_is_not_listed_as_a_draw(site):
    browser = Browser(site)
    browser.create()
    token = {"X-CSRFToken": browser.cookies["csrftoken"]}
    browser.post("/api/imports", content="FfBe", headers=token).raise_for_status()
    assert "Unfinished" in browser.get("/my-games").text
    assert browser.listed("/my-games?result=draw") == []
