"""A game relayed from a real board, as its scorer, its commentator and a spectator see it."""

from playwright.sync_api import expect

from tests.browser.match_page import MARKUP, SHORT_GAME, MatchPage, browse_as
from tests.support.network import SlowLink
from tests.support.relays import Relayed, scorers_browser


def remark(table, words):
    table.page.get_by_label("Remark", exact=True).fill(words)
    table.press("Send")


def expect_marks(table, pits):
    marked = table.page.locator("[data-marked]")
    expect(marked).to_have_count(len(pits))
    for pit in pits:
        expect(table.pit(pit)).to_have_attribute("data-marked", "")


def expect_remarks(table, *remarks):
    expect(table.page.locator("#remarks bdi")).to_have_text(list(remarks))


def test_a_commentator_is_appointed_comments_and_is_dismissed(site, visitor):
    browser, id = scorers_browser(site)
    page, desk, other = visitor(), visitor(), visitor()
    browse_as(page, browser)
    browse_as(desk, browser)
    scorer, spectator = MatchPage(page, site, id), MatchPage(visitor(), site, id)
    desk.goto(f"{site.url}/games/{id}/desk")
    desk.get_by_role("button", name="Make the link").click()
    other.goto(desk.locator("#link").input_value())
    with other.expect_navigation():
        other.get_by_role("button", name="Comment here").dblclick()
    commentator = MatchPage(other, site, id)

    scorer.play("D")
    expect(commentator.headline).to_have_text("Kofi to move")
    expect(commentator.button("Mark pits")).to_have_attribute("aria-pressed", "true")
    for pit in "aCca":
        commentator.pit(pit).click()
    expect_marks(spectator, "Cc")
    other.get_by_label("Remark", exact=True).fill(MARKUP)
    scorer.play("f")
    expect(commentator.headline).to_have_text("Ama to move")
    commentator.press("Send")
    expect_remarks(spectator, MARKUP)
    expect_marks(spectator, "")
    spectator.press("Move 1")
    expect_marks(spectator, "Cc")

    desk.reload()
    desk.get_by_role("button", name="Dismiss the commentator").click()
    expect(commentator.button("Mark pits")).to_have_count(0)
    scorer.press("Delete this remark")
    expect_remarks(spectator)


def test_a_scorer_corrects_an_ending_and_what_was_said_of_it_goes(site, visitor):
    browser, id = scorers_browser(site)
    socket = browser.socket(id)
    for pit in SHORT_GAME[:-1]:
        socket.move(pit)
    page = visitor()
    browse_as(page, browser)
    scorer, spectator = MatchPage(page, site, id), MatchPage(visitor(), site, id)
    scorer.play(SHORT_GAME[-1])
    expect(spectator.headline).to_contain_text("Ama won")
    remark(scorer, "A rout.")
    expect_remarks(spectator, "A rout.")
    with page.expect_navigation():
        scorer.press("Take back")
    expect(spectator.headline).to_have_text("Ama to move")
    expect_remarks(spectator)

    scorer.unfold("Record a result")
    page.get_by_label("Result", exact=True).select_option(label="Ama resigned")
    scorer.press("Record")
    expect(spectator.headline).to_contain_text("Kofi won")


def test_a_spectator_who_was_cut_off_catches_up(site, page):
    relay = Relayed(site, "D")
    relay.post("remarks", moves="D", text="Before.")
    with SlowLink(site.port) as link:
        spectator = MatchPage(page, site, relay.id, through=link)
        expect_remarks(spectator, "Before.")
        link.go_dead()
        relay.post("remarks", moves="D", text="Meanwhile.")
        relay.post("marks", moves="D", pits="b")
        link.cut()
        expect_remarks(spectator, "Meanwhile.", "Before.")
        expect_marks(spectator, "b")
