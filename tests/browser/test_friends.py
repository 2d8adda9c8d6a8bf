"""Playing again, and getting a seat back, as two people do it on their phones."""

from playwright.sync_api import expect

from tests.browser.match_page import MatchPage, browse_as
from tests.support.friends import again, friends, seated


def opened(visitor, browser, id):
    page = visitor()
    browse_as(page, browser)
    return MatchPage(page, browser.site, id)


def test_the_sender_sees_a_reserved_match_declined_and_the_next_accepted(site, visitor):
    last, ama, kofi = friends(site)
    sender, recipient = opened(visitor, ama, last), opened(visitor, kofi, last)
    for each in (sender, recipient):
        each.page.goto(site.url)
    expect(sender.page.locator("#people")).to_contain_text("You lead 1–0")
    sender.press("Play again")
    expect(sender.page.get_by_role("heading", name="Waiting for Kofi")).to_be_visible()
    expect(sender.page.locator(".seat__name").get_by_text("Kofi", exact=True)).to_be_visible()
    recipient.page.locator("#leading .match-row").click()
    recipient.press("Decline")
    expect(sender.story).to_have_text("The invite was declined.")

    id = again(ama, last)
    sender, recipient = MatchPage(sender.page, site, id), MatchPage(recipient.page, site, id)
    recipient.press("Accept")
    recipient.play("F")
    expect(sender.legal_pits).to_have_count(6)


def test_a_lost_seat_is_sent_by_a_link_and_taken_back(site, visitor):
    id, ama, kofi = seated(site, moves="AaB")
    sender, old = opened(visitor, ama, id), opened(visitor, kofi, id).connected()
    new = MatchPage(visitor(), site, id)
    new.page.get_by_role("link", name="Is this your game?").click()
    expect(new.page.get_by_text("Ask your opponent")).to_be_visible()

    sender.press("Menu")
    sender.page.get_by_role("link", name="Friend lost their seat?").click()
    sender.press("Make the link")
    link = sender.page.get_by_label("Link to this game").input_value()
    new.page.goto(site.url + link[link.index("/games/") :])
    new.press("Continue here")
    expect(new.legal_pits.first).to_be_visible()

    old.press("Take it back")
    expect(old.legal_pits.first).to_be_visible()
    expect(new.page.get_by_role("link", name="Is this your game?")).to_be_visible()
