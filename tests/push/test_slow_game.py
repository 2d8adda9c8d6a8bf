"""Two guests who are never online together, carried by notices from an invite to a second game."""

from contextlib import contextmanager

from tests.support.clients import Browser

SHORT_GAME = "DfCeCdFcBbEbDaF"


class Guest:
    """Knows no address but the invite's, and those that notices bring."""

    def __init__(self, site):
        self.browser, self.device, self.titles = Browser(site), None, []

    @contextmanager
    def at_the_board(self, path):
        id = self.browser.get(path).raise_for_status().url.path.removeprefix("/games/")
        socket = self.browser.socket(id)
        yield socket
        socket.close()

    def when_notified(self):
        notice = self.device.next()
        self.titles.append(notice["title"])
        return self.at_the_board(notice["url"])


def test_notices_carry_a_slow_game_from_the_invite_to_a_second_game(site, service, settle):
    london, kumasi = Guest(site), Guest(site)
    first = london.browser.create(side="south", clock="days", days=3)
    london.device = service.subscribe(london.browser)
    kumasi.browser.submit(f"/games/{first}/join", name="Maame")
    kumasi.device = service.subscribe(kumasi.browser)

    for ply, pit in enumerate(SHORT_GAME):
        with (london if pit.isupper() else kumasi).when_notified() as board:
            assert (board.state["ply"], board.state["control"]) == (ply, {"days": 3})
            state = board.move(pit)
    assert state["status"] == "finished"

    london.browser.submit(f"/games/{first}/again").raise_for_status()
    with kumasi.when_notified() as invite:
        second = invite.state["id"]
    kumasi.browser.submit(f"/games/{second}/join")
    with kumasi.at_the_board(f"/games/{second}") as board:
        board.move("F")
    with london.when_notified() as board:
        assert board.state["id"] == second != first
        assert board.seat == "north"

    settle()
    host = state["players"]["south"]["name"]
    assert london.titles[:8] == ["Maame has joined", *["Your move"] * 7]
    assert kumasi.titles == [*["Your move"] * 7, f"{host} wants to play again"]
    assert kumasi.device.inbox.empty()
