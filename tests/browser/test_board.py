"""Where things stand on the board and round it, on screens of every shape."""

import math

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from engine.position import LETTERS
from tests.browser.match_page import DESKTOP, NARROW_PHONE, SIDEWAYS_PHONE, MatchPage
from tests.support.clients import table

SCREENS = [NARROW_PHONE, SIDEWAYS_PHONE, DESKTOP]
BOXES = "elements => elements.map(element => element.getBoundingClientRect().toJSON())"


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def resize(page, screen):
    page.set_viewport_size(screen)
    # The board learns its new width in one frame, and is drawn to it by the next.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def assert_nearest(match, side, row):
    def place(locator):
        return centre(locator.bounding_box())

    middle_x, middle_y = place(match.page.locator("#board"))
    pits = [place(match.pit(letter)) for letter in row]
    assert pits == sorted(pits)
    assert all(y > middle_y for _, y in pits)
    is_upright = match.page.viewport_size["width"] < 520
    for owner in ("south", "north"):
        store = place(match.store(owner))
        score, name = (place(match.page.locator(f"#{part}-{owner}")) for part in ("score", "name"))
        assert (score[1] > middle_y) == (name[1] > middle_y) == (owner == side)
        if is_upright:
            assert (store[1] > middle_y) == (owner == side)
        else:
            assert (store[0] > middle_x) == (score[0] > middle_x) == (owner == side)


def assert_seeds_inside(hollow, count):
    expect(hollow.locator(".count")).to_have_text(str(count))
    bowl = hollow.locator(".bowl").bounding_box()
    seeds = hollow.locator(".seed").evaluate_all(BOXES)
    assert len(seeds) == count
    radius = min(bowl["width"], bowl["height"]) / 2
    for seed in seeds:
        x, y = (abs(a - b) for a, b in zip(centre(seed), centre(bowl), strict=True))
        x, y = max(0, x - bowl["width"] / 2 + radius), max(0, y - bowl["height"] / 2 + radius)
        assert math.hypot(x, y) + max(seed["width"], seed["height"]) / 2 <= radius


def test_each_row_store_and_name_stands_by_its_owner(site, page):
    match, _ = MatchPage.against_a_program(page, site, side="north")
    for screen in SCREENS:
        resize(page, screen)
        assert_nearest(match, "north", "abcdef")
        page.keyboard.press("f")
        assert_nearest(match, "south", "ABCDEF")
        page.keyboard.press("f")


def test_the_board_fits_the_screen_with_pits_a_thumb_wide(site, page):
    match, _ = MatchPage.against_a_program(page, site)
    for screen in SCREENS:
        resize(page, screen)
        expect(page.locator("#board")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
        for letter in LETTERS:
            box = match.pit(letter).bounding_box()
            assert min(box["width"], box["height"]) >= 44


def test_a_crowded_pit_and_a_full_store_keep_their_seeds_inside(site, page):
    id, *_ = table(site, fen="30-1-0-0-0-0-1-0-0-0-0-0-8-8-S")
    crowded = MatchPage(page, site, id)
    for screen in SCREENS:
        resize(page, screen)
        assert_seeds_inside(crowded.pit("A"), 30)

    id, *_ = table(site, "F", fen="22-0-0-0-0-1-1-1-0-0-0-0-23-0-S")
    full = MatchPage(page, site, id)
    for screen in SCREENS:
        resize(page, screen)
        assert_seeds_inside(full.store("south"), 47)


def test_seeds_stay_where_they_fell(site, page):
    match = MatchPage.hosted(page, site, side="both")
    before = match.pit("a").locator(".seed").evaluate_all(BOXES)
    match.play("F")
    expect(match.pit("a").locator(".seed")).to_have_count(5)
    assert match.pit("a").locator(".seed").evaluate_all(BOXES)[:4] == before


def test_moves_made_while_seeds_are_in_the_air_lose_none(site, visitor):
    match = MatchPage.hosted(visitor(reduced_motion="no-preference"), site, side="both")
    for letter in "DfCeCdFc":
        match.play(letter)
    expect(match.page.locator("#moves a")).to_have_count(8)
    state = site.state(match.id)
    match.expect_pits(state["pits"])
    match.expect_stores(*state["stores"])
    expect(match.page.locator(".seed")).to_have_count(48)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_wrong_with_an_invite_or_a_game(site, visitor, scheme):
    match = MatchPage.hosted(visitor(color_scheme=scheme), site, side="south")
    invite = Axe().run(match.page)
    site.client().join(match.id)
    match.play("F")
    expect(match.headline).to_contain_text("to move")
    for results in (invite, Axe().run(match.page)):
        assert results.violations_count == 0, results.generate_report()


def test_the_whole_sowing_is_marked_and_letters_show_only_in_review(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.open_with(north, "Fe")
    marked = page.locator("[data-mark]").evaluate_all("pits => pits.map(pit => pit.dataset.pit)")
    assert "".join(marked) == "ABCef"
    letter = "count => getComputedStyle(count, '::before').content"
    assert match.pit("f").locator(".count").evaluate(letter) == "none"
    match.press("Previous move")
    expect(match.headline).to_have_text("Move 1 of 2")
    assert match.pit("f").locator(".count").evaluate(letter) == '"f"'


def test_high_contrast_shows_seeds_pits_stores_and_the_last_move(site, visitor):
    match, north = MatchPage.against_a_program(visitor(forced_colors="active"), site)
    match.open_with(north, "F")

    def style(locator, name, pseudo=None):
        read = "(element, [name, pseudo]) => getComputedStyle(element, pseudo)[name]"
        return locator.first.evaluate(read, [name, pseudo])

    board, ink = match.page.locator("#board"), style(match.headline, "color")
    assert style(board, "backgroundColor") != ink
    assert style(board.locator(".seed"), "backgroundColor") == ink
    for hollow in (match.pit("A"), match.store("south")):
        assert style(hollow.locator(".bowl"), "boxShadow").startswith(ink)
    assert style(match.pit("a"), "backgroundColor", "::before") != style(board, "backgroundColor")
