"""The lessons, in Chromium."""

from playwright.sync_api import expect

SOLUTIONS = {
    "Sowing": "3",
    "Capturing": "6",
    "Chains": "5",
    "The lap": "5",
    "Feeding": "4",
    "The ending": "5",
}


def test_the_keyboard_goes_through_all_six_lessons_to_a_game(site, page):
    page.goto(site.url)
    page.get_by_role("link", name="Learn to play").press("Enter")
    page.wait_for_url("**/lessons#sowing")
    for title, key in SOLUTIONS.items():
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        page.keyboard.press(key)
        expect(page.get_by_role("status")).to_contain_text("Yes!")
        expect(page.get_by_role("button", name="Next")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="You are ready to play")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/games/*")


def test_a_wrong_try_is_explained_and_taken_back(site, page):
    page.goto(f"{site.url}/lessons#capturing")
    pit, status = page.locator('[data-pit="C"]'), page.get_by_role("status")
    page.locator('[data-pit="c"]').click()
    expect(status).to_contain_text("That row is North's")
    pit.press("Enter")
    expect(status).to_contain_text("Not quite. The last seed brought pit a to 5")
    expect(pit).to_have_attribute("data-seeds", "0")
    page.get_by_role("button", name="Try again").click()
    expect(pit).to_have_attribute("data-seeds", "4")
    expect(pit).to_be_focused()


def test_a_barred_pit_moves_no_seeds(site, page):
    page.goto(f"{site.url}/lessons#feeding")
    page.locator('[data-pit="A"]').click()
    expect(page.get_by_role("status")).to_contain_text("it is not allowed")
    page.locator('[data-pit="D"]').click()
    expect(page.get_by_role("status")).to_contain_text("Yes!")


def test_a_learner_comes_back_from_the_rules_to_where_they_were(site, page):
    page.goto(f"{site.url}/lessons")
    page.locator('[data-pit="C"]').click()
    expect(page.get_by_role("status")).to_contain_text("Yes!")
    page.get_by_role("link", name="Read all the rules").click()
    page.get_by_role("link", name="six short lessons").click()
    expect(page.get_by_role("heading", name="Capturing")).to_be_visible()
    expect(page.get_by_role("link", name="1 Sowing done")).to_be_visible()
