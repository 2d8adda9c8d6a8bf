"""A tournament's evening, as its players, its host and the hall see it."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.match_page import MARKUP
from tests.support.site import eventually
from tests.support.tournaments import Club

PROJECTOR = {"width": 1920, "height": 1080}


def page_of(club):
    return f"{club.site.url}/tournaments/{club.id}"


def resign_every_game(players, round):
    for board in round:
        if board["game"]:
            loser = players.get(board["south"]) or players[board["north"]]
            loser.socket(board["game"]).send("resign")


def address_of_game(site, name, round):
    [game] = (board["game"] for board in round if name in (board["south"], board["north"]))
    return f"{site.url}/games/{game}"


def boards(client, path, round):
    return eventually(lambda: client.get(path).json()["rounds"][round - 1 :])[0]


def test_a_guest_joins_and_is_taken_to_each_of_their_boards(site, page):
    club = Club(site, 2, name=MARKUP, rounds=2, manual=True)
    page.goto(page_of(club))
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    page.get_by_label("Your name").fill("Efua")

    club.join("Yaw")
    expect(page.get_by_role("heading", name="3 players")).to_be_visible()
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_text("Playing as Efua")).to_be_visible()

    first = club.start()
    expect(page).to_have_url(address_of_game(site, "Efua", first))
    expect(page.locator("[data-seeds='4']")).to_have_count(12)
    page.wait_for_load_state()

    # Having seen the board, they may look at the standings in peace.
    page.get_by_role("link", name=MARKUP).click()
    expect(page.get_by_role("heading", name="Your game is on")).to_be_visible()
    club.join("Abena")
    expect(page.get_by_role("rowheader", name="Abena")).to_be_visible()
    club.post("withdraw", by=club.players["Abena"]).raise_for_status()
    page.get_by_role("link", name="Go to your board").click()

    resign_every_game(club.players, first)
    expect(page.get_by_text("you will be taken to your board")).to_be_visible()
    club.once(lambda seen: all(board["result"] for board in seen["rounds"][0]))
    expect(page).to_have_url(address_of_game(site, "Efua", club.start()))


def test_times_are_local_and_whoever_misses_the_start_joins_a_later_round(site, visitor):
    day = (datetime.now(UTC) + timedelta(days=3)).date()
    host = visitor(timezone_id="Africa/Nairobi")
    host.goto(site.url + "/tournaments")
    host.get_by_label("Name", exact=True).fill("Club night")
    host.get_by_label("Start time").fill(f"{day}T19:00")
    host.get_by_role("button", name="Create tournament").click()
    expect(host.locator("time")).to_have_attribute("datetime", f"{day}T16:00:00+00:00")
    path = host.url.removeprefix(site.url)

    late = visitor(timezone_id="Asia/Kolkata", locale="en-GB")
    late.goto(site.url + path)
    expect(late.locator("time")).to_contain_text("21:30")
    expect(late.get_by_role("heading", name="You are not in yet")).to_be_visible()

    players = {name: site.client() for name in ("Ama", "Kofi", "Esi")}
    for name, client in players.items():
        client.post(f"/api{path}/join", name=name)
    host.once("dialog", lambda question: question.accept())
    host.get_by_role("button", name="Start round 1").click()

    expect(late.get_by_text("you can join now and play from round 2")).to_be_visible()
    late.get_by_label("Your name").fill("Priya")
    late.get_by_role("button", name="Join").click()
    expect(late.get_by_role("heading", name="You are in from round 2")).to_be_visible()
    resign_every_game(players, boards(players["Ama"], f"/api{path}", 1))
    expect(late).to_have_url(
        address_of_game(site, "Priya", boards(players["Ama"], f"/api{path}", 2))
    )


def test_the_wall_shows_every_board_round_after_round(site, visitor):
    club = Club(site, 8, manual=True)
    wall = visitor(viewport=PROJECTOR)
    wall.goto(f"{page_of(club)}/wall")
    expect(wall.locator("#code-characters")).not_to_be_empty()

    first = club.start()
    club.players[first[0]["south"]].socket(first[0]["game"]).move("F")
    tiles = wall.locator(".wall-tile")
    expect(tiles.first.locator('.pit[data-seeds="5"]')).to_have_count(4)
    expect(tiles).to_have_count(4)
    expect(tiles.last).to_be_in_viewport(ratio=1)

    club.south_wins(first)
    expect(tiles.locator('[data-side="south"] .wall-tile__points')).to_have_text(["1"] * 4)
    expect(tiles.first).to_have_attribute("data-game", club.start()[0]["game"])
    expect(tiles.locator('.pit[data-seeds="4"]')).to_have_count(48)


def test_the_board_and_the_wall_say_that_a_round_is_void(site, page, visitor):
    club = Club(site, 2, manual=True)
    page.goto(page_of(club))
    page.get_by_role("button", name="Join").click()
    club.join("Yaw")
    expect(page.get_by_text("Playing as")).to_be_visible()
    club.start()
    expect(page.locator("[data-seeds='4']")).to_have_count(12)
    wall = visitor(viewport=PROJECTOR)
    wall.goto(f"{page_of(club)}/wall")

    club.post("finish")
    expect(page.get_by_role("heading", name="No result")).to_be_visible()
    expect(page.locator("#standing")).to_contain_text("The host ended the tournament before")
    expect(wall.locator(".wall-tile__points")).to_have_text(["Not counted"] * 4)
    expect(wall.locator("#wall-stage")).to_contain_text("This tournament has no winner")


def test_a_board_that_neither_player_opened_says_so(site, page):
    club = Club(site, 2, manual=True)
    (board,) = club.start()
    page.goto(f"{site.url}/games/{board['game']}")
    expect(page.locator("[data-seeds='4']")).to_have_count(12)
    club.run_out_of_time(board)
    expect(page.locator("#standing")).to_contain_text("Neither player came to play")
