"""Whatever a page sends over its socket is applied once, or the page says that it was not."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.line import Line
from tests.browser.match_page import AFTER_F, DESKTOP, SHORT_GAME, MatchPage


def say(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.keyboard.press("Enter")


def seated(page, site, moves=""):
    line = Line(page)
    match, north = MatchPage.against_a_program(page, site)
    match.connected().open_with(north, moves)
    return line, match, north


def let_minutes_pass(page):
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 180)


class Saboteur:
    """Loses an action or its answer, and then ends the connection, each in a random way."""

    def __init__(self, seed, line, match):
        self.dice, self.line, self.match = random.Random(seed), line, match

    def during(self, act, has_arrived, meanwhile=lambda: None, may_expire=False):
        """Returns whether the action was applied. If not, the page has said so."""
        dice, line, page = self.dice, self.line, self.match.page
        line.sends, line.receives = dice.random() < 0.5, dice.random() < 0.3
        count, is_through = len(line.sent), line.sends
        act()
        line.until(lambda: set(line.sent[count:]) - {"ping"})
        if is_through:
            line.until(has_arrived)
            meanwhile()
        is_late = dice.random() < 0.4
        if is_late:
            let_minutes_pass(page)
        line.cut()
        if dice.random() < 0.15:
            page.reload()
        line.until(lambda: line.is_up)

        is_applied = is_through or not (is_late and may_expire)
        if not is_applied:
            expect(page.locator("#refusal")).to_contain_text("did not reach the server in time")
        elif not is_through:
            line.until(has_arrived)
            meanwhile()
        line.until(lambda: page.evaluate("sessionStorage.length") == 0)
        return is_applied


@pytest.mark.parametrize("seed", [1, 2])
def test_a_game_cut_at_random_moments_has_each_action_applied_once_or_reported(site, visitor, seed):
    page = visitor(viewport=DESKTOP)
    line, match, north = seated(page, site, SHORT_GAME[:2])
    cut, said, offers_made, heard = Saboteur(seed, line, match), [], 0, []

    def told(type):
        heard.extend(north.heard())
        return [message for message in heard if message["type"] == type]

    def state():
        told("state")
        return north.state

    def north_sends(type, **fields):
        version = state()["version"]
        north.send(type, **fields)
        assert state()["version"] == version + 1

    def decline():
        north_sends("answer", kind="draw", accept=False)

    def chat(text):
        said.append(text)
        cut.during(lambda: say(page, text), lambda: len(told("chat")) == len(said))

    def offer():
        return cut.during(
            lambda: match.press("Offer draw"), lambda: state()["offer"], decline, may_expire=True
        )

    def answer():
        north_sends("offer", kind="draw")
        expect(match.offer).to_contain_text("offers a draw")
        while not cut.during(
            lambda: match.press("Decline"), lambda: not state()["offer"], may_expire=True
        ):
            assert state()["offer"]

    def move(ply):
        cut.during(
            lambda: match.play(SHORT_GAME[ply]),
            lambda: state()["ply"] == ply + 1,
            lambda: north_sends("move", pit=SHORT_GAME[ply + 1], ply=ply + 1),
        )

    for ply in (2, 4, 6):
        chat(f"Line {ply}")
        offers_made += offer()
        answer()
        move(ply)
    match.press("Resign")
    has_resigned = cut.during(
        lambda: match.press("Yes, resign"), lambda: state()["result"], may_expire=True
    )

    assert [message["text"] for message in told("chat")] == said
    expect(page.locator("#chat-lines p bdi:last-child")).to_have_text(said)
    offers = [message["offer"] for message in told("state")]
    assert offers.count({"kind": "draw", "by": "south"}) == offers_made
    assert state()["moves"] == SHORT_GAME[:8]
    assert bool(state()["result"]) == has_resigned


def test_a_move_on_its_way_says_so_and_a_tap_meanwhile_is_no_premove(site, page):
    line, match, north = seated(page, site)
    line.sends = False
    match.play("F")
    expect(match.headline).to_have_text("Sending…")
    assert "Your move" not in page.title()
    match.pit("B").click()
    expect(page.locator("[data-chosen]")).to_have_count(0)
    line.cut()
    match.expect_pits(AFTER_F)
    north.state_with(ply=1)
    north.move("a")
    expect(match.headline).to_have_text("Your move")
    assert site.state(match.id)["moves"] == "Fa"


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_move_made_offline_is_played_after_a_reload_or_reported(site, page, is_overtaken):
    line, match, north = seated(page, site)
    line.sends = False
    match.play("F")
    line.until(lambda: line.moves)
    page.goto(f"{site.url}/")
    if is_overtaken:
        north.send("resign")
        north.state_with(status="finished")
    line.sends = True
    page.go_back()
    if is_overtaken:
        expect(page.locator("#refusal")).to_have_text("Your move was not played.")
    else:
        match.expect_pits(AFTER_F)


def test_a_refused_line_is_given_back_and_costs_no_other_action(site, visitor):
    page = visitor(viewport=DESKTOP)
    line, match, _ = seated(page, site)
    line.sends = False
    match.play("F")
    line.until(lambda: line.moves)
    line.sends = True
    field = page.get_by_label("Message", exact=True)
    field.evaluate("field => field.removeAttribute('maxlength')")
    say(page, "x" * 401)
    expect(page.locator("#chat-lines")).to_contain_text("Not sent")
    expect(field).to_have_value("x" * 401)
    expect(match.headline).to_have_text("Sending…")
    line.cut()
    match.expect_pits(AFTER_F)


def test_silence_after_a_send_is_noticed_in_four_seconds_and_nothing_is_lost(site, visitor):
    page = visitor(viewport=DESKTOP)
    page.clock.install()
    line, match, north = seated(page, site, "Fa")
    line.sends = line.receives = False
    say(page, "Hello?")
    match.press("Offer draw")
    match.stop_time()
    expect(page.locator("#chat-lines")).to_have_text("Hello? Sending…")
    line.sends = line.receives = True
    page.clock.run_for(4000)
    expect(page.locator("#sending")).to_be_visible()
    expect(match.offline_notice).to_be_visible()
    page.clock.resume()
    expect(match.offer).to_contain_text("You offered a draw.")
    expect(page.locator("#sending")).to_be_hidden()
    assert north.next("chat")["text"] == "Hello?"


def test_accept_never_takes_an_offer_that_was_made_again_unseen(site, page):
    line, match, north = seated(page, site, "Fa")
    north.send("offer", kind="draw")
    expect(match.offer).to_be_visible()
    line.sends = line.receives = False
    match.press("Accept")
    line.until(lambda: "answer" in line.sent)
    north.send("answer", kind="draw", accept=False)
    north.send("offer", kind="draw")
    north.heard()
    line.cut()
    expect(page.locator("#refusal")).to_contain_text("That offer is not open.")
    assert site.state(match.id)["status"] == "playing"


def test_after_the_first_retry_no_socket_is_opened_until_the_server_answers(new_site, page):
    site, sockets, probes = new_site().start(), [], []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.on("request", lambda request: request.url.endswith("/healthz") and probes.append(request))
    match = MatchPage.against_a_program(page, site)[0].connected()
    assert not probes
    before = len(sockets)
    site.kill()
    for _ in range(2):
        page.wait_for_event("requestfailed", lambda request: request in probes)
    assert len(sockets) == before + 1
    site.start()
    expect(match.offline_notice).to_be_hidden()
    assert len(sockets) == before + 2
