"""Chat on the match page."""

from playwright.sync_api import expect

from tests.browser.match_page import DESKTOP, MARKUP, MatchPage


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


def test_players_read_the_spectators_only_after_the_end(site, visitor):
    player, north = MatchPage.against_a_program(visitor(viewport=DESKTOP), site)
    spectator = MatchPage(visitor(viewport=DESKTOP), site, player.id).connected()
    say(spectator.page, "Try F")
    expect(lines(spectator.page)).to_have_text(["A spectator Try F"])
    north.send("chat", text="Hello!")
    expect(lines(player.page)).to_contain_text(["Hello!"])
    expect(lines(player.page)).to_have_count(1)
    north.send("resign")
    expect(lines(player.page)).to_contain_text(["Try F", "Hello!"])
    expect(lines(spectator.page)).to_have_count(1)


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
