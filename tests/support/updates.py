"""A page's updates socket."""

import json
import time

from tests.support.clients import TIMEOUT, open_sockets


class Updates:
    """Subscribes as a `Client` or a `Browser`, and keeps the answers to that in `first`."""

    def __init__(self, who, *topics, site=None):
        site, headers = site or who.site, dict(who.headers)
        if hasattr(who, "cookies"):
            cookie = "; ".join(f"{name}={value}" for name, value in who.cookies.items())
            headers = {"Cookie": cookie, "Origin": site.url}
        self.connection = site.connect("/ws/updates", headers)
        open_sockets.append(self.connection)
        assert json.loads(self.connection.recv(TIMEOUT)) == {"type": "ping"}
        self.first = self.ask("subscribe", topics=topics)

    def ask(self, type, **fields):
        """All that comes before the answer, apart from pings."""
        self.connection.send(json.dumps({"type": type, **fields}))
        messages = iter(lambda: json.loads(self.connection.recv(TIMEOUT)), {"type": "pong"})
        return [message for message in messages if message["type"] != "ping"]

    def next(self, **fields):
        """The next message with some fields. Pings are answered meanwhile, as a page would."""
        deadline = time.monotonic() + TIMEOUT
        while True:
            message = json.loads(self.connection.recv(deadline - time.monotonic()))
            if fields.items() <= message.items():
                return message
            if message["type"] == "ping":
                self.connection.send('{"type": "ping"}')

    def close(self):
        self.connection.close()
