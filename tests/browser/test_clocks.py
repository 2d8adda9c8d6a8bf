"""The clocks by the board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import DESKTOP, NARROW_PHONE, SIDEWAYS_PHONE, MatchPage, browse_as
from tests.support.lobby import seek
from tests.support.members import signed_up, token_of

BLITZ = {"initial": 180, "increment": 2}


def test_the_time_control_is_named_before_joining_and_at_the_board(site, page):
    match = MatchPage(page, site, site.client().create(clock=BLITZ))
    expect(page.locator(".match__invite")).to_contain_text("3+2")
    match.join()
    expect(page.locator(".facts")).to_contain_text("3+2")
    expect(match.clock("south")).to_have_text("3:00")


def test_each_clock_stands_by_its_owners_name_however_the_board_is_held(site, page):
    match, _ = MatchPage.against_a_program(page, site, side="north", clock={"days": 14})
    expect(match.clock("north")).to_have_text("14 days")
    for screen in [NARROW_PHONE, SIDEWAYS_PHONE, DESKTOP] * 2:
        page.set_viewport_size(screen)
        match.choose("Flip board")
        for side in ("south", "north"):
            clock = match.clock(side).bounding_box()
            name = page.locator(f"#name-{side}").bounding_box()
            assert abs(clock["y"] + clock["height"] / 2 - name["y"] - name["height"] / 2) < 5
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]


def test_a_clock_shows_tenths_and_warns_once_but_only_the_server_ends_the_game(site, page):
    page.clock.install()
    match, north = MatchPage.against_a_program(page, site, clock=BLITZ)
    match.open_with(north, "Fa")
    match.stop_time()
    started = page.evaluate("Date.now()") / 1000
    for seconds, face in [(171, r"0:0\d\.\d"), (172, r"0:0\d\.\d"), (200, r"0:00\.0")]:
        page.clock.set_system_time(started + seconds)
        page.clock.run_for(1000)
        expect(match.clock("south")).to_have_text(re.compile(face))
    expect(match.clock("south")).to_have_attribute("data-low", "")
    expect(match.clock("north")).to_have_text("3:00")
    expect(match.announcements.filter(has_text="running low")).to_have_count(1)
    expect(match.headline).to_have_text("Your move")


def test_running_out_of_time_is_told_in_words(site, page):
    match, north = MatchPage.against_a_program(page, site, clock={"initial": 1, "increment": 0})
    match.open_with(north, "Fa")
    expect(match.story).to_contain_text("ran out of time")
    expect(match.clock("south")).to_have_text("0:00.0")


def test_a_slow_game_counts_days_and_helps_to_tell_the_opponent(site, page):
    match, north = MatchPage.against_a_program(page, site, clock={"days": 3})
    nudge = page.get_by_role("link", name="Tell them it's their turn")
    match.open_with(north, "Fa")
    expect(match.clock("south")).to_have_text("2 d 23 h")
    expect(nudge).to_be_hidden()
    match.play("A")
    expect(nudge).to_have_attribute("href", re.compile(f"games%2F{match.id}$"))


@pytest.mark.parametrize("clock", [BLITZ, {"initial": 600, "increment": 0}, {"days": 2}])
def test_a_new_game_after_this_one_keeps_its_clock(site, page, clock):
    match, _ = MatchPage.against_a_program(page, site, clock=clock)
    match.press("Abort")
    match.press("New game")
    expect(page.locator(".invite")).to_be_visible()
    assert site.state(page.url.rpartition("/")[2])["control"] == clock


FAKE_WAKE_LOCK = """
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });
"""


def test_the_screen_stays_awake_while_a_clock_runs_and_no_longer(site, page):
    page.add_init_script(FAKE_WAKE_LOCK)
    match, north = MatchPage.against_a_program(page, site, clock=BLITZ)
    match.open_with(north, "Fa")
    assert page.evaluate("locks") == 1
    north.send("resign")
    page.wait_for_function("() => locks === 0")

    match, north = MatchPage.against_a_program(page, site, clock={"days": 3})
    match.open_with(north, "Fa")
    assert page.evaluate("locks") == 0


def test_a_player_is_warned_before_their_first_move_lapses(site, page):
    member, stranger = signed_up(site), site.client()
    seek(stranger, clock=(clock := {"initial": 660, "increment": 1}))
    id = seek(token_of(member), clock=clock)["game"]
    if (opponent := stranger.socket(id)).seat == "south":
        opponent.move("F")
    browse_as(page, member)
    page.clock.install()
    match = MatchPage(page, site, id).connected()
    warnings = match.announcements.filter(has_text="Move within")
    expect(warnings).to_have_count(1)
    page.clock.fast_forward(50_000)
    expect(page.locator("#countdown")).to_have_attribute("data-urgent", "")
    expect(warnings).to_have_count(2)
