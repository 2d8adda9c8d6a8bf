"""In every state of a match, what matters is in view with no scrolling, on six screens.

A scene leads one page through some states. At each it yields the state's name and what must then
be in view, and the page is resized to every screen.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import SHORT_GAME, MatchPage, browse_as
from tests.support.clients import Browser, play
from tests.support.lobby import seek
from tests.support.members import signed_up, token_of
from tests.support.tournaments import Club

SCREENS = [(320, 568), (360, 600), (640, 360), (740, 360), (1366, 768), (1920, 1080)]
LONG_NAME = "Nana Akosua Owusuwaa Mensah-Wu"
OTHER_LONG_NAME = "Wolfgang-Amadeus Mwanawasa III"
RAPID = {"initial": 900, "increment": 5}

TABLE = "#board, #profile-south, #profile-north, #score-south, #score-north, #headline"
CLOCKS = "#clock-south, #clock-north"
ACTIONS = "#takeback, #draw, #resign, #share, #menu-button"
ASKED = "#offer-words, #accept, #decline"
ASKING = "#offer-words, #withdraw"
CAUSE = "#story > :first-child"
RESULT = f"#rematch, {CAUSE}"

FAULTS = """async (selectors) => {
  // A story that arrived while the screen was wide has opened, which it would not on a phone.
  if (innerWidth < 960) document.querySelector("[data-tool][aria-expanded=true]")?.click();
  // The board learns its new width in one frame, and is drawn to it by the next.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  scrollTo(0, 0);
  const overlap = (one, other) =>
    one.top < other.bottom - 1 && other.top < one.bottom - 1 &&
    one.left < other.right && other.left < one.right;

  function faultOf(element) {
    const box = element.getBoundingClientRect();
    if (!box.width || !box.height) return "is not shown";
    if (box.left < 0 || box.right > innerWidth + 0.5) return "is off the side";
    if (box.top < 0 || box.bottom > innerHeight + 0.5) return "is out of view";
    // These keep to the bottom edge, where they can come to lie over something else.
    const over = element.closest(".prompt") ? ".prompt" : ".prompt, #steps";
    const others = [...document.querySelectorAll(over)].filter((one) => !one.contains(element));
    if (others.some((other) => overlap(other.getBoundingClientRect(), box))) return "is covered";
    const spared = [...document.querySelectorAll(".header a, .clock, .seat__score")];
    const hides = (other) => overlap(other.getBoundingClientRect(), box);
    if (element.closest(".toasts") && spared.some(hides)) return "hides something";
    if (!element.matches("button:not(#return)")) return "";
    if (element.scrollWidth > element.clientWidth + 1) return "overflows";
    return Math.min(box.width, box.height) < 43.5 ? "is too small" : "";
  }

  const faults = selectors.flatMap((selector) => {
    const fault = faultOf(document.querySelector(selector));
    return fault ? `${selector} ${fault}` : [];
  });
  const actions = [...document.querySelectorAll(".actions > .button")];
  const rows = new Set(actions.flatMap((one) => (one.offsetWidth ? one.offsetTop : [])));
  if (rows.size > 1) faults.push("the actions take two rows");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  return faults;
}"""


def sit(page, site, browser, id):
    browse_as(page, browser)
    return MatchPage(page, site, id)


def named(site, name):
    client = site.client()
    client.post("/api/me", name=name).raise_for_status()
    return client


def between_friends(site, page, moves="", **terms):
    """South's page, and both players' sockets. Each has as long a name as there can be."""
    host = named(site, LONG_NAME)
    id = host.create(side="north", **terms)
    with Browser(site) as friend:
        friend.submit(f"/games/{id}/join", name=OTHER_LONG_NAME)
        south, north = friend.socket(id), host.socket(id)
        play(south, north, moves)
        return sit(page, site, friend, id).connected(), south, north


def offers(match, south, north, kinds, *always):
    """Each kind of offer, received and then made."""
    for kind in kinds:
        for socket, name, shown in [(north, "received", ASKED), (south, "made", ASKING)]:
            socket.send("offer", kind=kind)
            expect(match.page.locator(shown.split(", ")[-1])).to_be_visible()
            yield f"{kind} {name}", *always, shown
            socket.send("answer", kind=kind, accept=False)
            expect(match.offer).to_be_hidden()


def wait_for_the_end(match):
    expect(match.page.locator("#again")).to_be_visible()


def invites(site, page):
    MatchPage(page, site, named(site, LONG_NAME).create(clock=RAPID))
    yield "invited", ".match__invite .button--primary"
    match = MatchPage.hosted(page, site)
    yield "inviting", ".match__invite .button--primary:not([hidden])"
    page.locator("#cancel").click()
    wait_for_the_end(match)
    yield "invite closed", "#headline, #again > :last-child"


def with_a_clock(site, page):
    match, south, north = between_friends(site, page, clock=RAPID)
    yield "first move", TABLE, CLOCKS, "#abort, #draw, #resign, #menu-button"
    play(south, north, "D")
    expect(page.locator("#takeback")).to_be_visible()
    yield "second move", TABLE, CLOCKS, ACTIONS, "#abort"
    play(south, north, "fC")
    expect(page.locator("#moves a")).to_have_count(3)
    yield from offers(match, south, north, ["draw", "takeback"], TABLE, CLOCKS, ACTIONS)
    match.pit("A").click()
    yield "premove", TABLE, CLOCKS, ACTIONS, "#intent-cancel"
    page.keyboard.press("Escape")
    page.locator("#resign").press("Enter")
    yield (
        "resigning",
        TABLE,
        CLOCKS,
        "#resign-form p, #resign-form [type=reset], #resign-form .button--danger",
    )
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#return")).to_be_visible()
    yield "stepping back", TABLE, CLOCKS, "#return, [data-step=back]"
    page.keyboard.press("End")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    yield "offline", TABLE, CLOCKS, "#offline"
    page.context.set_offline(False)
    south.send("resign")
    wait_for_the_end(match)
    yield "lost by resignation", TABLE, CLOCKS, RESULT
    yield from offers(match, south, north, ["rematch"], TABLE, CLOCKS, CAUSE)


def without_a_clock(site, page):
    match, south, north = between_friends(site, page, SHORT_GAME[:-1])
    yield "playing", TABLE, ACTIONS, "#story"
    play(south, north, SHORT_GAME[-1])
    wait_for_the_end(match)
    yield "won by seeds", TABLE, RESULT
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#return")).to_be_visible()
    yield "looking back", TABLE, "#return"
    page.keyboard.press("End")
    yield from offers(match, south, north, ["rematch"], TABLE, CAUSE)


def in_days(site, page):
    *_, north = between_friends(site, page, "DfC", clock={"days": 3})
    north.close()
    expect(page.locator("#presence-north")).not_to_have_attribute("data-here", "")
    yield "waiting for days", TABLE, CLOCKS, ACTIONS


def endings(site, page):
    abapa = {"rules": "abapa", "fen": "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S"}
    for name, moves, terms in [
        ("lost by the sweep", "F", {"fen": "1-0-0-0-0-1-1-0-3-3-3-0-19-17-S"}),
        ("drawn by repetition", "FfAaBbCcDdEe", abapa),
        ("no move left", "F", {"rules": "abapa", "fen": "0-0-0-0-0-1-0-0-0-0-0-0-24-23-S"}),
        ("lost on time", "Fa", {"clock": {"initial": 1, "increment": 0}}),
    ]:
        match, *_ = between_friends(site, page, moves, **terms)
        wait_for_the_end(match)
        yield name, TABLE, RESULT
    match, south, north = between_friends(site, page, "Fa")
    south.send("offer", kind="draw")
    page.locator("#withdraw").wait_for()
    north.send("answer", kind="draw", accept=True)
    wait_for_the_end(match)
    yield "drawn by agreement", TABLE, RESULT
    match, south, _ = between_friends(site, page)
    south.send("abort")
    wait_for_the_end(match)
    yield "aborted", TABLE, "#again > :last-child"


def watching(site, page):
    host, friend = named(site, LONG_NAME), named(site, OTHER_LONG_NAME)
    friend.join(id := host.create(side="south", clock=RAPID))
    south, north = host.socket(id), friend.socket(id)
    match = MatchPage(page, site, id).connected()
    yield "too late", TABLE, CLOCKS, "#spectating, #too-late"
    play(south, north, SHORT_GAME[:-1])
    south.send("offer", kind="draw")
    expect(match.offer).to_be_visible()
    yield "watching an offer", TABLE, CLOCKS, "#spectating, #offer-words"
    south.next("state", offer={"kind": "draw", "by": "south"})
    play(south, north, SHORT_GAME[-1])
    wait_for_the_end(match)
    yield "watched to the end", TABLE, CLOCKS


def against_the_computer(site, page):
    fen = "4-4-4-4-3-1-1-0-0-0-0-4-23-0-S"
    match = MatchPage.hosted(page, site, computer="", level=1, side="south", fen=fen)
    expect(page.locator("#hint")).to_be_visible()
    yield "computer", TABLE, "#hint, #abort, #draw, #resign, #menu-button"
    match.play("F")
    expect(page.locator("#next-level")).to_be_visible()
    yield "computer beaten", TABLE, "#rematch, #next-level"


def at_one_device(site, page):
    match = MatchPage.hosted(page, site, side="both")
    match.play("F")
    expect(page.locator("#takeback")).to_be_visible()
    yield "one device", TABLE, "#takeback, #resign, #menu-button"


def in_a_tournament(site, page):
    member, club = signed_up(site), Club(site, 0, clock=RAPID, manual=True)
    club.join(client=token_of(member))
    other_name = club.join(LONG_NAME)
    [board] = club.start()
    match = sit(page, site, member, board["game"]).connected()
    expect(page.locator("#countdown")).to_be_visible()
    yield "countdown", TABLE, CLOCKS, "#countdown-words, #draw, #resign"
    other = club.players[other_name].socket(match.id)
    other.send("offer", kind="draw")
    expect(match.offer).to_be_visible()
    yield "countdown and offer", TABLE, CLOCKS, "#countdown-words", ASKED
    club.run_out_of_time(board)
    expect(page.locator("#match")).to_have_attribute("data-status", "finished")
    yield "forfeit", TABLE, CLOCKS, CAUSE, "#tournament-link a"


def with_a_stranger(site, page):
    member, stranger = signed_up(site), token_of(signed_up(site))
    seek(stranger, clock=RAPID, rated=True)
    id = seek(token_of(member), clock=RAPID, rated=True)["game"]
    sockets = {socket.seat: socket for socket in (member.socket(id), stranger.socket(id))}
    play(sockets["south"], sockets["north"], "Fa")
    page.clock.install()
    sit(page, site, member, id).connected()
    other = "north" if member.seat(id) == "south" else "south"
    sockets[other].close()
    expect(page.locator(f"#presence-{other}")).not_to_have_attribute("data-here", "")
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 120)
    expect(page.locator("#claim")).to_be_visible()
    yield "claiming", TABLE, CLOCKS, "#countdown-words, #claim, #rating-south"
    member.socket(id).send("resign")
    expect(page.locator(".rating__gain")).to_be_visible()
    yield "rated result", TABLE, CLOCKS, RESULT, f"#rating-{other}"


SCENES = [
    invites,
    with_a_clock,
    without_a_clock,
    in_days,
    endings,
    watching,
    against_the_computer,
    at_one_device,
    in_a_tournament,
    with_a_stranger,
]


def faults_of(page, state, selectors):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for fault in page.evaluate(FAULTS, ", ".join(selectors).split(", ")):
            yield f"{state}, {width}×{height}: {fault}"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("scene", SCENES)
def test_what_matters_is_in_view(site, visitor, scene, language):
    page = visitor(locale=language)
    faults = [
        fault
        for state, *selectors in scene(site, page)
        for fault in faults_of(page, state, selectors)
    ]
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert not faults, "\n".join(faults)
