"""A link from the opponent moves a guest's seat, and the old browser can take it back."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Browser, play
from tests.support.forms import Form
from tests.support.friends import friends, resign, scores, seat_link, seated
from tests.support.members import log_in, signed_up, who

SPENT, MOVED = "has been used or has expired", "Your seat was moved"


def moved(site, id, sender):
    """The new browser of the sender's opponent."""
    browser = Browser(site)
    browser.submit(seat_link(sender, id))
    return browser


def say(browser, id, text):
    socket = browser.socket(id)
    socket.send("chat", text=text)
    socket.next("chat", text=text)


def chat(browser, id):
    return [line["text"] for line in browser.get(f"/api/games/{id}/chat").json()["lines"]]


def test_a_link_moves_that_one_seat_once_and_no_preview_spends_it(site):
    id, ama, old = seated(site)
    other, _, _ = seated(site, kofi=old)
    link, watching, new = seat_link(ama, id), old.socket(id), Browser(site)
    assert seat_link(ama, id) == link
    assert site.http.get(link).status_code == site.http.head(link).status_code == 200
    Form.on(new, link).again_after_a_lost_reply()

    assert watching.next("hello")["seat"] is None
    assert (who(new), new.seat(id), new.seat(other), old.seat(other)) == (
        "Kofi",
        "north",
        None,
        "north",
    )
    assert play(ama.socket(id), new.socket(id), "Bb")["moves"] == "AaBb"
    assert new.get(link).url.path == f"/games/{id}"
    late = Browser(site)
    assert SPENT in late.submit(link).text
    assert who(late) is None


def test_of_two_browsers_that_press_at_once_one_gets_the_seat(site):
    id, ama, _old = seated(site)
    forms = [Form.on(Browser(site), seat_link(ama, id)) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Form.send, forms))
    assert {form.browser.seat(id) for form in forms} == {"north", None}


def test_the_sender_cannot_take_both_seats_by_the_link_or_by_a_login(site):
    id, ama, _old = seated(site, signed_up(site))
    link = seat_link(ama, id)
    assert "You have the other seat" in ama.submit(link).text
    window = Browser(site)
    window.submit(link)
    assert window.seat(id) == "north"
    log_in(window, ama.name)
    window.submit("/account/guest-games", answer="move")
    assert ama.seat(id) == "south"


def test_the_old_browser_is_told_and_takes_the_seat_back_with_its_chat(site):
    id, ama, old = seated(site)
    say(old, id, "A secret")
    link, new = seat_link(ama, id), moved(site, id, ama)
    say(ama, id, "Welcome back")
    assert (chat(new, id), chat(old, id)) == (["Welcome back"], [])
    assert MOVED in old.get(f"/games/{id}").text
    assert MOVED in old.get("/").text

    old.submit(f"/games/{id}/seat/back")
    assert (old.seat(id), new.seat(id)) == ("north", None)
    assert chat(old, id) == chat(ama, id) == ["A secret", "Welcome back"]
    assert MOVED not in old.get("/").text
    assert SPENT in new.submit(link).text
    assert "no seat to take back" in new.submit(f"/games/{id}/seat/back").text


def test_a_guest_with_nothing_but_a_lost_seat_can_take_it_back_after_logging_in(site):
    id, ama, old = seated(site)
    moved(site, id, ama)
    assert "can take back a seat" in old.get("/logout").text
    assert "Yes, that was me" in log_in(old, signed_up(site).name).text
    old.submit("/account/guest-games", answer="move")
    old.submit(f"/games/{id}/seat/back")
    assert old.seat(id) == "north"


def test_the_earliest_holder_has_the_last_word_even_after_the_end(site):
    id, ama, first = seated(site)
    second = moved(site, id, ama)
    third = moved(site, id, ama)
    second.submit(f"/games/{id}/seat/back")
    assert (second.seat(id), third.seat(id)) == ("north", None)
    resign(second, id)
    for browser in (first, second, third):
        browser.submit(f"/games/{id}/seat/back")
    assert first.seat(id) == "north"


def test_a_used_link_stays_spent_when_another_brings_its_holder_back(site):
    id, ama, old = seated(site)
    used = seat_link(ama, id)
    Browser(site).submit(used)
    old.submit(seat_link(ama, id))
    assert old.seat(id) == "north"
    assert SPENT in Browser(site).submit(used).text


def test_the_result_counts_in_no_score_between_the_two(site):
    id, ama, _old = seated(site, signed_up(site))
    new = signed_up(site)
    new.submit(seat_link(ama, id))
    assert resign(new, id)["series"] == [0, 0]
    assert scores(ama) == scores(new) == [(0, 0, 0)]
    friends(site, ama, new)
    assert scores(ama) == [(1, 0, 0)]


def test_a_link_ends_when_cancelled_altered_or_old_or_when_its_guest_signs_up(site):
    id, ama, old = seated(site)
    cancelled = seat_link(ama, id)
    ama.submit(f"/games/{id}/seat", cancel="")
    expired = seat_link(ama, id)
    site.sql("UPDATE friends_seatlink SET expires_at = 1 WHERE match_id = ?", id)
    link, elsewhere = seat_link(ama, id), seated(site)[0]
    for dead in (cancelled, expired, link[:-1], link.replace(id, elsewhere), link.split("?")[0]):
        assert SPENT in Browser(site).submit(dead).text
    signed_up(site, browser=old)
    assert SPENT in Browser(site).submit(link).text
    assert old.seat(id) == "north"


def test_a_link_is_only_for_a_guests_seat_in_an_unfinished_game_between_friends(site):
    def refusal(client, id):
        return client.post(f"/api/games/{id}/seat").json().get("code")

    id, south, north = site.match()
    assert refusal(site.client(), id) == "not_seated"
    assert refusal(south, south.create()) == "not_started"
    assert refusal(south, south.create(side="both")) == "seat_fixed"
    key = south.post(f"/api/games/{id}/seat").json()["url"].split("key=")[1]
    resign(north, id)
    assert refusal(south, id) == "match_over"
    assert site.client().post(f"/api/games/{id}/seat/take", key=key).json()["code"] == "match_over"

    id, ama, _member = seated(site, kofi=signed_up(site))
    assert "Friend lost their seat?" not in ama.get(f"/games/{id}").text
    assert "can simply log in" in ama.submit(f"/games/{id}/seat").text


def test_someone_in_another_browser_learns_the_ways_back_that_could_work(site):
    id, _ama, _kofi = seated(site)
    assert f'href="/games/{id}/seat"' in Browser(site).get(f"/games/{id}").text
    page = Browser(site).get(f"/games/{id}/seat").text
    assert ("Ask your opponent" in page, "with an account?" in page) == (True, False)
    id, _ama, _kofi = seated(site, signed_up(site), signed_up(site))
    page = Browser(site).get(f"/games/{id}/seat").text
    assert ("Ask your opponent" in page, "with an account?" in page) == (False, True)
