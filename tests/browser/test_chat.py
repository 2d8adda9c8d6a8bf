"""Chat on the match page."""

import re

from playwright.sync_api import expect

from tests.browser.match_page import DESKTOP, MARKUP, MatchPage, browse_as
from tests.support.members import moderator, press_in_admin, signed_up, who


def lines(page):
    return page.locator(".chat__line")


def say(page, text):
    page.get_by_label("Message", exact=True).press_sequentially(text)
    page.keyboard.press("Enter")


def test_markup_in_a_name_or_a_line_is_shown_as_text_and_once(site, visitor):
    page = visitor(viewport=DESKTOP)
    match = MatchPage(page, site, site.client().create(side="north")).join(MARKUP).connected()
    say(page, "<b>1</b> &amp;")
    expect(lines(page)).to_have_text([f"{MARKUP} <b>1</b> &amp;"])
    page.reload()
    match.press("Good luck!")
    expect(lines(page)).to_have_text([f"{MARKUP} <b>1</b> &amp;", f"{MARKUP} Good luck!"])
    expect(page.locator("main img, main b")).to_have_count(0)
    assert site.state(match.id)["moves"] == "", "a digit typed in chat was played"


def test_players_read_the_spectators_only_after_the_end_and_if_they_ask(site, visitor):
    player, north = MatchPage.against_a_program(visitor(viewport=DESKTOP), site, private=True)
    spectator = MatchPage(visitor(viewport=DESKTOP), site, player.id).connected()
    say(spectator.page, "Try F")
    expect(lines(spectator.page)).to_have_text([re.compile(r"^\w+ \d+ Try F$")])
    north.send("chat", text="Hello!")
    expect(lines(player.page)).to_contain_text(["Hello!"])
    expect(lines(player.page)).to_have_count(1)
    overhear = player.page.get_by_label("Show the spectators' chat")
    expect(overhear).to_be_hidden()
    north.send("resign")
    expect(overhear).to_be_visible()
    say(spectator.page, "Told you")
    expect(lines(spectator.page)).to_have_count(2)
    north.send("chat", text="Good game!")
    expect(lines(player.page)).to_have_text([re.compile("Hello!"), re.compile("Good game!")])
    overhear.check()
    expect(lines(player.page)).to_contain_text(["Try F", "Hello!", "Told you", "Good game!"])
    overhear.uncheck()
    expect(lines(player.page)).to_have_count(2)


def test_a_visitors_phrase_makes_them_a_guest_whom_a_host_can_close(site, visitor):
    (id, *_), host, page = site.match(), moderator(site), visitor(refusal=403)
    match = MatchPage(page, site, id).connected()
    match.unfold("Spectators' chat")
    expect(page.get_by_label("Message", exact=True)).to_have_count(0)
    match.press("Hello!")
    expect(match.button("Oops!")).to_have_count(0)
    match.press("What a capture!")
    expect(lines(page)).to_contain_text(["Hello!", "What a capture!"])
    first, second = site.client().get(f"/api/games/{id}/chat").json()["lines"]
    assert first["name"] == second["name"]

    press_in_admin(host, "live/chatline", first["id"], "hide")
    expect(lines(page)).to_have_count(1)
    page.context.set_offline(True)
    expect(match.offline_notice).to_be_visible()
    press_in_admin(host, "live/chatline", second["id"], "hide")
    page.context.set_offline(False)
    expect(lines(page)).to_have_count(0)

    with page.expect_navigation():
        press_in_admin(host, "live/chatline", first["id"], "close_author")
    match.connected().unfold("Spectators' chat")
    match.press("Hello!")
    expect(page.locator("#refusal")).to_contain_text("has closed your account")
    assert site.client().get(f"/api/games/{id}/chat").json()["lines"] == []


def test_a_logout_takes_the_players_chat_and_the_controls_from_other_tabs(site, visitor):
    member, page, opponent = signed_up(site), visitor(viewport=DESKTOP), site.client()
    browse_as(page, member)
    opponent.join(id := member.create())
    match = MatchPage(page, site, id).connected()
    opponent.socket(id).send("chat", text="Our secret")
    expect(lines(page)).to_contain_text(["Our secret"])
    # With the page unable to load anew, what it drops it drops by itself.
    page.route(f"{site.url}/games/{id}", lambda route: route.fulfill(status=204))
    member.submit("/logout")
    assert who(member) is None
    expect(match.button("Resign")).to_be_hidden()
    expect(page.locator("body")).not_to_contain_text("Our secret")


def test_a_player_unlists_the_game_from_its_page(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.choose("Unlist")
    match.press("Keep it listed")
    assert not site.state(match.id)["private"]
    match.press("Unlist")
    match.press("Yes, unlist")
    north.state_with(private=True)
    expect(page.get_by_text("Not listed", exact=True)).to_be_visible()
    match.press("Menu")
    expect(match.button("Unlist")).to_be_hidden()


def test_a_line_said_during_a_cut_arrives_and_a_muted_chat_is_neither_seen_nor_heard(site, page):
    match, north = MatchPage.against_a_program(page, site)
    match.connected().page.context.set_offline(True)
    expect(match.offline_notice).to_be_visible()
    north.send("chat", text="Still there?")
    north.next("chat")
    page.context.set_offline(False)
    expect(page.get_by_text("1 new")).to_be_visible()
    match.unfold("Chat")
    page.get_by_label("Mute chat").check()
    north.send("chat", text="Boo")
    expect(lines(page)).to_have_count(2)
    expect(lines(page).last).to_be_hidden()
    expect(match.announcements.filter(has_text="Boo")).to_have_count(0)


def test_a_site_can_allow_only_phrases_or_no_chat(new_site, visitor):
    phrases, off = (new_site(OWARE_CHAT=mode).launch() for mode in ("phrases", "off"))
    match, north = MatchPage.against_a_program(visitor(viewport=DESKTOP), phrases.ready())
    match.press("Hello!")
    assert north.next("chat")["text"] == "Hello!"
    expect(match.page.get_by_label("Message", exact=True)).to_have_count(0)

    match, north = MatchPage.against_a_program(visitor(), off.ready())
    match.open_with(north, "F")
    expect(match.page.locator("#chat")).to_have_count(0)


def test_a_line_that_was_read_is_not_new_after_a_reload(site, page):
    match, north = MatchPage.against_a_program(page, site)
    north.send("chat", text="Hello!")
    expect(page.get_by_text("1 new")).to_be_visible()
    page.reload()
    expect(page.get_by_text("1 new")).to_be_visible()
    match.unfold("Chat")
    expect(page.get_by_text("1 new")).to_be_hidden()
    page.reload()
    north.send("chat", text="Good luck!")
    expect(lines(page)).to_have_count(2)
    expect(page.locator("#chat-news")).to_have_text("1 new")
