"""A page's socket, with a test's hand on it."""

import json


class Line:
    """Stands between a page and the server, and can hold back what either of them says."""

    def __init__(self, page):
        self.page = page
        self.sends = self.receives = True
        self.sent = []
        self.moves = []
        self.is_up = False
        page.route_web_socket("**/ws/games/*", self._connect)

    def _connect(self, browser):
        self._browser = browser
        self.server = browser.connect_to_server()
        browser.on_message(self._send)
        self.server.on_message(lambda frame: self._receive(frame, browser))

    def _receive(self, frame, browser):
        if self.receives:
            browser.send(frame)
            self.is_up |= json.loads(frame)["type"] == "state"

    def _send(self, frame):
        self.sent.append(json.loads(frame)["type"])
        if json.loads(frame)["type"] == "move":
            self.moves.append(frame)
        if self.sends:
            self.server.send(frame)

    def cut(self):
        """Close the connection. The next one works."""
        self.sends = self.receives = True
        self.is_up = False
        self._browser.close()

    def until(self, condition):
        """Playwright passes frames on only while it is being called."""
        for _ in range(2000):
            if condition():
                return
            self.page.evaluate("new Promise(requestAnimationFrame)")
        raise AssertionError("it never happened")
