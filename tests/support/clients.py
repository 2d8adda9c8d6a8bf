"""Programs that use a site as docs/api.md describes."""

import json
import re
import time
from functools import partial

import httpx
from websockets.sync.client import connect

open_sockets = []
"""Closed after each test."""

TIMEOUT = 60
"""Seconds. It is far longer than anything takes, so that a busy machine fails no test."""
# Loading the certificates, which loopback does not need, would cost more than most tests do.
HTTP_OPTIONS = {"timeout": TIMEOUT, "trust_env": False, "verify": False}


class Client:
    """A program with a token, which it is given at its first action."""

    def __init__(self, site, token=None):
        self.site, self.token = site, token

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def get(self, path, **query):
        return self.site.http.get(path, params=query or None, headers=self.headers)

    def post(self, path, **body):
        reply = self.site.http.post(path, json=body, headers=self.headers)
        if reply.is_success:
            self.token = reply.json().get("token") or self.token
        return reply

    def create(self, **terms):
        return self.post("/api/games", **terms).raise_for_status().json()["id"]

    def join(self, id):
        return self.post(f"/api/games/{id}/join").raise_for_status().json()["seat"]

    def socket(self, id, site=None):
        return Socket(site or self.site, id, self.headers).greeted()


class Browser(httpx.Client):
    """Keeps cookies and fills in forms, as a browser with no scripts would."""

    def __init__(self, site):
        super().__init__(
            base_url=site.url, transport=site.transport, follow_redirects=True, **HTTP_OPTIONS
        )
        self.site = site

    def copy(self):
        """Another browser, with this one's cookies as they are now."""
        other = Browser(self.site)
        other.cookies = httpx.Cookies(self.cookies)
        return other

    def submit(self, action, /, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/")
        return self.post(action, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})

    def create(self, **fields):
        return self.submit("/games/new", **fields).raise_for_status().url.path.split("/")[-1]

    def seat(self, id):
        return self.socket(id).seat

    def socket(self, id, origin=None):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookie, "Origin": origin or self.site.url}
        if "Authorization" in self.headers:
            headers["Authorization"] = self.headers["Authorization"]
        return Socket(self.site, id, headers).greeted()

    def listed(self, path):
        """The matches that a page links to, in order."""
        page = self.get(path).raise_for_status().text
        return list(dict.fromkeys(re.findall(r'href="/games/(\w{12})"', page)))


def connect_to(port, path, headers=None):
    return connect(
        f"ws://127.0.0.1:{port}{path}",
        additional_headers=headers,
        proxy=None,
        max_queue=None,
        open_timeout=TIMEOUT,
        close_timeout=1,
    ).__enter__()


class Socket:
    """A match's WebSocket, opened on a site or on a port that leads to one."""

    def __init__(self, where, id, headers=None):
        opener = partial(connect_to, where) if isinstance(where, int) else where.connect
        self.connection = opener(f"/ws/games/{id}", headers)
        open_sockets.append(self.connection)
        self.state = None

    def greeted(self):
        hello, state = self.receive(), self.receive()
        assert (hello["type"], state["type"]) == ("hello", "state"), (hello, state)
        self.seat = hello["seat"]
        return self

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self, seconds=TIMEOUT):
        message = json.loads(self.connection.recv(seconds))
        if message["type"] == "state":
            assert self.state is None or message["version"] > self.state["version"]
            self.state = message
        return message

    def next(self, type, seconds=TIMEOUT, **fields):
        """The next message of a type, and with some fields. An error on the way fails the test."""
        deadline = time.monotonic() + seconds
        while True:
            message = self.receive(deadline - time.monotonic())
            if message["type"] == type and fields.items() <= message.items():
                return message
            assert message["type"] != "error", message

    def state_with(self, seconds=TIMEOUT, **fields):
        return (
            self.state
            if fields.items() <= self.state.items()
            else self.next("state", seconds, **fields)
        )

    def refused(self, type, **fields):
        self.send(type, **fields)
        return self.next("error")

    def move(self, pit):
        ply = self.state["ply"]
        self.send("move", pit=pit, ply=ply)
        return self.next("state", ply=ply + 1)

    def heard(self):
        """All that was sent before now, but for who is present."""
        self.send("ping")
        messages = iter(self.receive, {"type": "pong"})
        return [message for message in messages if message["type"] != "presence"]

    def close(self):
        self.connection.close()


def play(south, north, moves):
    """Play pit letters over two sockets, and return the state that both then have."""
    for pit in moves:
        mover, other = (south, north) if pit.isupper() else (north, south)
        other.state_with(ply=mover.move(pit)["ply"])
    return south.state


def table(site, moves="", **terms):
    """A match in play after some moves: its id, and South's and North's sockets."""
    id, *clients = site.match(**terms)
    south, north = (client.socket(id) for client in clients)
    play(south, north, moves)
    return id, south, north
