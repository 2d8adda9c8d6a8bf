"""Relayed games, and those who score and comment on them."""

from urllib.parse import parse_qs, urlsplit

from tests.support.clients import Browser

BILLING = {"south": "Ama", "north": "Kofi", "event": "Club final"}


class Relayed:
    """A relay that a program scores."""

    def __init__(self, site, moves="", scorer=None, **terms):
        self.site, self.scorer = site, scorer or site.client()
        self.id = self.scorer.post("/api/relays", **BILLING | terms).raise_for_status().json()["id"]
        self.api = f"/api/games/{self.id}"
        self.socket = self.scorer.socket(self.id)
        self.enter(moves)

    def enter(self, moves):
        for pit in moves:
            self.socket.move(pit)

    def take_back(self):
        self.socket.send("offer", kind="takeback")
        return self.socket.next("state")

    def post(self, route, by=None, **body):
        return (by or self.scorer).post(f"{self.api}/{route}", **body)

    def link(self):
        return self.post("commentator/link").json()["url"]

    def key(self):
        return parse_qs(urlsplit(self.link()).query)["key"][0]

    def commentator(self):
        client = self.site.client()
        self.post("commentator/accept", client, key=self.key()).raise_for_status()
        return client

    def notes(self):
        return {
            one["moves"]: one
            for one in self.site.http.get(f"{self.api}/commentary").json()["notes"]
        }

    def remarks(self, moves):
        return [remark["text"] for remark in self.notes().get(moves, {}).get("remarks", [])]


def scorers_browser(site, **fields):
    """The browser that has started a relay, and the relay's id."""
    browser = Browser(site)
    page = browser.submit("/relay", rules="quick", **BILLING | fields).raise_for_status()
    return browser, page.url.path.split("/")[-1]
