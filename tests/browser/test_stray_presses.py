"""No press lands on a control that has just appeared, moved or changed its meaning."""

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import MatchPage, browse_as
from tests.support.clients import table
from tests.support.members import signed_up, token_of
from tests.support.tournaments import Club

SHORT_PHONE = {"width": 360, "height": 600}


@pytest.fixture
def page(visitor):
    page = visitor(viewport=SHORT_PHONE, has_touch=True)
    page.sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda f: page.sent.append(f)))
    return page


class Screen:
    """A page whose guards last until they are let go, so that no test races against them."""

    def __init__(self, page):
        self.page = page
        self._browser = page.context.new_cdp_session(page)

    def freeze(self):
        expect(self.page.locator("[data-guarded]")).to_have_count(0)
        self._browser.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def thaw(self):
        self._browser.send("Animation.setPlaybackRate", {"playbackRate": 1})
        expect(self.page.locator("[data-guarded]")).to_have_count(0)

    def tap(self, control):
        """Unlike Playwright's own tap, a finger does not wait for a control to be enabled."""
        self.page.touchscreen.tap(*centre(control))


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sent(page, type):
    page.evaluate("0")  # Playwright reports frames only during a call.
    return sum(f'"type":"{type}"' in frame for frame in page.sent)


@pytest.fixture
def game(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "FaA")
    return match, north, Screen(page)


def swap_for_a_draw(match, north):
    north.send("answer", kind="takeback", accept=False)
    north.send("offer", kind="draw")
    expect(match.offer).to_contain_text("offers a draw")


def test_a_swapped_offer_takes_no_press_at_first_and_does_not_look_disabled(page, game):
    match, north, screen = game
    north.send("offer", kind="takeback")
    expect(match.offer).to_be_visible()
    screen.freeze()
    swap_for_a_draw(match, north)
    screen.tap(match.button("Accept"))
    expect(match.button("Accept")).to_be_disabled()
    expect(match.button("Accept")).to_have_css("opacity", "1")
    expect(match.button("Resign")).to_be_enabled()
    expect(match.button("Previous move")).to_be_enabled()
    assert sent(page, "answer") == 0
    screen.thaw()
    expect(match.button("Offer draw")).to_be_disabled()
    screen.tap(match.button("Accept"))
    expect(match.story).to_contain_text("agreed to a draw")
    assert sent(page, "answer") == 1


def test_a_press_that_began_on_one_offer_does_not_end_on_another(page, game):
    match, north, _ = game
    north.send("offer", kind="takeback")
    expect(match.button("Accept")).to_be_enabled()
    match.button("Accept").hover()
    page.mouse.down()
    swap_for_a_draw(match, north)
    expect(match.button("Accept")).to_be_enabled()
    page.mouse.up()
    assert sent(page, "answer") == 0


def test_an_offer_is_in_view_and_moves_none_of_the_games_buttons(page, game):
    match, north, _ = game
    buttons = [match.button(name) for name in ("Take back", "Offer draw", "Resign")]
    page.locator("#steps").evaluate("steps => steps.scrollIntoView()")
    before = [button.bounding_box() for button in buttons]
    north.send("offer", kind="draw")
    expect(match.offer).to_be_visible()
    assert [button.bounding_box() for button in buttons] == before
    assert all(box["y"] + box["height"] <= match.offer.bounding_box()["y"] for box in before)
    page.evaluate("scrollTo(0, 0)")
    expect(match.offer).to_be_in_viewport(ratio=1)


def test_a_double_tap_on_accept_does_nothing_more(page, game):
    match, north, screen = game
    north.send("offer", kind="takeback")
    expect(match.offer).to_be_visible()
    screen.freeze()
    spot = centre(match.button("Accept"))
    page.touchscreen.tap(*spot)
    expect(match.button("Abort")).to_be_disabled()
    page.touchscreen.tap(*spot)
    assert [sent(page, type) for type in ("answer", "offer", "abort")] == [1, 0, 0]


def test_double_taps_ask_before_resigning_resign_and_offer_one_rematch(page, game):
    match, _, screen = game
    for name, outcome in [
        ("Resign", "Yes, resign"),
        ("Yes, resign", "Explore"),
        ("Rematch", "Withdraw"),
    ]:
        screen.freeze()
        spot = centre(match.button(name))
        page.touchscreen.tap(*spot)
        expect(match.button(outcome)).to_be_visible()
        page.touchscreen.tap(*spot)
        screen.thaw()
        expect(match.button(outcome)).to_be_visible()
    assert [sent(page, type) for type in ("resign", "offer", "answer")] == [1, 1, 0]


def lay_over(control, spot):
    """Where a control lies depends on the screen and the words around it. This is the worst."""
    control.evaluate(
        """(control, [x, y]) => {
          const box = control.getBoundingClientRect();
          control.style.position = "relative";
          control.style.left = `${x - box.x - box.width / 2}px`;
          control.style.top = `${y - box.y - box.height / 2}px`;
          for (let it = control; it; it = it.parentElement) it.style.overflow = "visible";
        }""",
        list(spot),
    )


@pytest.mark.parametrize(("opens", "closes"), [("Menu", "#menu-close"), ("Share", "#share-close")])
def test_a_double_tap_that_closes_a_dialog_sows_no_pit_behind_it(site, page, opens, closes):
    match, screen = MatchPage.hosted(page, site, side="both"), Screen(page)
    spot = centre(match.pit("A"))
    match.press(opens)
    expect(page.locator(closes)).to_be_visible()
    lay_over(page.locator(closes), spot)
    screen.freeze()
    page.touchscreen.tap(*spot)
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.touchscreen.tap(*spot)
    screen.tap(match.pit("F"))
    expect(page.locator("#moves a")).to_have_text(["1. F"])


def test_a_menu_that_closes_by_itself_lets_no_tap_through_to_a_pit(site, page):
    match, screen = MatchPage.hosted(page, site, side="south"), Screen(page)
    match.press("Menu")
    screen.freeze()
    site.client().join(match.id)
    expect(match.legal_pits).to_have_count(6)
    for pit in "ABCDEF":
        screen.tap(match.pit(pit))
    assert sent(page, "move") == 0
    screen.thaw()
    match.play("F")
    expect(page.locator("#moves a")).to_have_text(["1. F"])


@pytest.mark.parametrize("has_scripts_come", [True, False])
def test_a_second_tap_on_join_sows_no_pit_of_the_page_that_follows(
    site, page, visitor, has_scripts_come
):
    spot = centre(MatchPage.against_a_program(visitor(viewport=SHORT_PHONE), site)[0].pit("A"))
    if not has_scripts_come:
        page.route("**/live/main.js", lambda route: route.abort())
    match, screen = MatchPage(page, site, site.client().create(side="north")), Screen(page)
    page.unroute("**/live/main.js")
    lay_over(match.button("Join"), spot)
    screen.freeze()
    with page.expect_navigation():
        page.touchscreen.tap(*spot)
    match.connected()
    page.touchscreen.tap(*spot)
    screen.tap(match.pit("F"))
    # If the first tap was not seen, no pit is known to be away from the finger.
    assert sent(page, "move") == has_scripts_come
    screen.thaw()
    if not has_scripts_come:
        match.play("F")
    expect(page.locator("#moves a")).to_have_text(["1. F"])


def test_a_double_tap_takes_back_one_move_at_one_device(site, page):
    match, screen = MatchPage.hosted(page, site, side="both"), Screen(page)
    for ply, pit in enumerate("FaAb", start=1):
        match.play(pit)
        expect(page.locator("#moves a")).to_have_count(ply)
    screen.freeze()
    screen.tap(match.button("Take back"))
    screen.tap(match.button("Take back"))
    assert sent(page, "offer") == 1


def test_a_guard_ends_though_the_pages_timers_are_stopped(site, page):
    page.clock.install()
    match = MatchPage.hosted(page, site, side="both")
    match.play("F")
    expect(page.locator("#moves a")).to_have_count(1)
    match.stop_time()
    match.press("Resign")
    match.press("Yes, resign")
    expect(match.story).to_contain_text("resigned")


def test_a_double_tap_on_a_puzzles_next_neither_skips_it_nor_gives_it_away(site, page):
    id, south, _ = table(site, "AaBbCcDdEeFfAaBbCcDd")
    south.send("resign")
    south.next("state", status="finished")
    match, screen = MatchPage(page, site, id), Screen(page)
    match.press("Story")
    match.button("Learn from these mistakes").last.click(timeout=60_000)
    match.press("Show the answer")
    screen.freeze()
    spot = centre(match.button("Next"))
    page.touchscreen.tap(*spot)
    expect(match.button("Show the answer")).to_be_visible()
    page.touchscreen.tap(*spot)
    screen.thaw()
    expect(page.locator("#puzzle-title")).to_contain_text("Puzzle 2 of")
    expect(match.button("Show the answer")).to_be_visible()


def test_a_challenge_that_slides_into_the_place_of_another_takes_no_press(site, page, visitor):
    member = signed_up(site)
    browse_as(page, member)
    for challenger in (visitor(), visitor()):
        challenger.goto(f"{site.url}/players/{member.name}")
        challenger.get_by_text("Challenge", exact=True).click()
        challenger.get_by_role("button", name="Send the challenge").click()
        expect(challenger.get_by_role("heading", name="Waiting for")).to_be_visible()
    page.goto(f"{site.url}/rules")
    screen, decline = Screen(page), page.get_by_role("button", name="Decline")
    answers = []
    page.on("request", lambda request: request.method == "POST" and answers.append(request))
    expect(decline).to_have_count(2)
    screen.freeze()
    screen.tap(decline.first)
    expect(decline).to_have_count(1)
    screen.tap(decline)
    screen.thaw()
    assert len(answers) == 1


def test_a_redrawn_tournament_guards_a_new_button_but_not_one_that_stood_still(site, page):
    host = signed_up(site)
    club = Club(site, 1, host=token_of(host), manual=True)
    browse_as(page, host)
    page.goto(f"{site.url}/tournaments/{club.id}")
    screen, start = Screen(page), page.get_by_role("button", name="Start round 1")
    screen.freeze()
    club.join("Yaw")
    expect(start).to_be_disabled()
    screen.thaw()
    screen.freeze()
    club.join("Abena")
    expect(page.locator("#removed")).to_contain_text("Abena")
    expect(start).to_be_enabled()


def test_only_its_buttons_leave_the_editor_and_a_reload_keeps_the_position(site, page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto(f"{site.url}/position")
    fen, count = page.get_by_label("FEN"), page.get_by_label("Seeds", exact=True)
    page.locator('[data-pit="B"]').tap()
    fen.press("Enter")
    count.fill("3")
    page.locator('[data-pit="C"]').tap()
    count.fill("5")
    count.press("Enter")
    page.get_by_role("radio", name="Abapa").check()
    page.keyboard.press("Enter")
    page.reload()
    expect(fen).to_have_value("4-3-5-4-4-4-4-4-4-4-4-4-0-0-S")
    expect(page.get_by_role("radio", name="Abapa")).to_be_checked()
    assert posts == []
