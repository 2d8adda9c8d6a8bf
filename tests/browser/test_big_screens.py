"""The big screen and the wall, on projectors, in streams and in other sites' pages."""

from playwright.sync_api import expect

from tests.browser.match_page import MARKUP, SHORT_GAME
from tests.support.clients import play, table
from tests.support.relays import Relayed
from tests.support.tournaments import Club

BLITZ = {"initial": 600, "increment": 2}
PROJECTORS = [(1280, 720), (1280, 800), (1366, 768), (1024, 768), (1920, 1080)]
LONG_NAME = "Wolemwa Mawuwomo Owusuwa"

# An observer sees what a scrolling or clipping ancestor hides, which a bounding box does not.
CUT_OFF = """async (elements) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const seen = await new Promise((done) => {
    const observer = new IntersectionObserver((entries) => (observer.disconnect(), done(entries)));
    elements.forEach((element) => observer.observe(element));
  });
  return seen
    .filter(({ target, intersectionRatio: share, boundingClientRect: box }) =>
      share < 0.995 || !box.width ||
      (target.matches("p") && target.scrollWidth > target.clientWidth))
    .map(({ target }) => target.className);
}"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def test_the_big_screen_fills_any_window(site, page):
    id, south, north = site.match(clock=BLITZ)
    for player in (south, north):
        player.post("/api/me", name=LONG_NAME).raise_for_status()
    page.goto(f"{site.url}/games/{id}/board")
    expect(page.locator(".clock")).to_have_text(["10:00"] * 2)
    for width, height in [(320, 180), (640, 384), (360, 600), (1920, 200), *PROJECTORS]:
        resize(page, width, height)
        assert page.locator(".board, .seat__score, .seat__name, .clock").evaluate_all(CUT_OFF) == []
        tile = page.locator(".tile").bounding_box()
        assert max(tile["width"] / width, tile["height"] / height) > 0.85


def test_another_site_frames_it_and_it_follows_rematches(site, page, tmp_path):
    id, *clients = site.match()
    clients[0].post("/api/me", name=MARKUP[:20]).raise_for_status()
    south, north = (client.socket(id) for client in clients)
    club_site = tmp_path / "club.html"
    club_site.write_text(f'<iframe src="{site.url}/games/{id}/board?ground=transparent"></iframe>')
    page.goto(club_site.as_uri())
    screen = page.frame_locator("iframe")
    expect(screen.locator('.pit[data-seeds="4"]')).to_have_count(12)
    expect(screen.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    play(south, north, SHORT_GAME)
    expect(screen.locator("#standing")).to_contain_text(f"{MARKUP[:20]} won, 42–6")
    for socket in (south, north):
        socket.send("offer", kind="rematch")
    expect(screen.locator("[data-side=north] bdi")).to_have_text(MARKUP[:20])
    expect(screen.locator("#standing")).to_be_hidden()
    rematch = site.state(id)["rematch"]
    clients[1].socket(rematch).move("F")
    expect(screen.locator('.pit[data-seeds="5"]')).to_have_count(4)

    assert f'data-game="{rematch}"' in site.http.get(f"/games/{id}/board").text
    assert page.context.cookies() == []


def test_the_big_screen_catches_up_after_a_cut(site, page):
    id, south, _ = table(site)
    page.goto(f"{site.url}/games/{id}/board")
    expect(page.locator('.pit[data-seeds="4"]')).to_have_count(12)
    page.context.set_offline(True)
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    south.move("F")
    page.context.set_offline(False)
    expect(page.locator('.pit[data-seeds="5"]')).to_have_count(4)
    expect(page.get_by_text("Reconnecting…")).to_be_hidden()


def test_the_big_screen_shows_a_relays_event_and_marks(site, page):
    relay = Relayed(site, "F")
    relay.post("marks", moves="F", pits="ab").raise_for_status()
    page.context.add_cookies([{"name": "csrftoken", "value": "broken", "url": site.url}])
    resize(page, 320, 180)
    page.goto(f"{site.url}/games/{relay.id}/board")
    marked = page.locator(".pit[data-marked]")
    expect(marked).to_have_count(2)
    expect(page.locator("#event")).to_have_text("Club final")
    assert page.locator("#event, .board, .seat__name").evaluate_all(CUT_OFF) == []

    relay.post("marks", moves="F", pits="F").raise_for_status()
    expect(marked).to_have_count(1)
    expect(marked).to_have_attribute("data-seeds", "0")
    relay.enter("a")
    expect(marked).to_have_count(0)
    assert [cookie["value"] for cookie in page.context.cookies()] == ["broken"]


def test_the_wall_has_1_to_16_boards_and_the_way_in_all_in_view(site, page):
    club = Club(site, 0, manual=True, clock=BLITZ, first_move_seconds=300)
    for _ in range(32):
        club.join(LONG_NAME)
    club.start()
    resize(page, *PROJECTORS[0])
    page.goto(f"{site.url}/tournaments/{club.id}/wall")
    expect(page.locator(".clock")).to_have_text(["10:00"] * 32)
    expect(page.locator("#code-characters")).not_to_be_empty()
    # A board's size does not depend on its seeds, which are slow to lay out.
    page.locator(".board__face").evaluate_all("(faces) => faces.forEach((face) => face.remove())")
    parts = page.locator(".board, .clock, .seat__score, bdi.seat__numbered, .invite__qr, #code p")
    parts = parts.and_(page.locator(":not(#code-expiry, #code-notice)"))

    # A smaller round is this one with fewer boards. The next resize makes the wall fit them.
    for boards in range(16, 0, -1):
        assert page.locator(".wall-tile:visible").count() == boards
        for size in PROJECTORS:
            resize(page, *size)
            assert parts.evaluate_all(CUT_OFF) == [], (boards, size)
        page.locator(".wall-tile").last.evaluate("(tile) => tile.remove()")
