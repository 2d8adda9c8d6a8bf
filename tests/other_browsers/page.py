"""A page in either browser, as a person sees and presses it."""

import json
import time
from contextlib import suppress
from pathlib import Path

from tests.other_browsers.browsers import TIMEOUT, DriverError

IN_THE_PAGE = Path(__file__).with_name("page.js").read_text()


class Page:
    def __init__(self, browser):
        self.browser = browser

    def errors(self):
        """What every page so far has noted. See watched_site.py."""
        return self.browser.evaluate("sessionStorage.errors")

    def press(self, name):
        self._press("button, a, label", name)

    def play(self, letter):
        self._press(f'button[data-pit="{letter}"][data-legal]', "")

    def expect(self, words, selector="body"):
        self._wait_for(lambda: words in self._call("text", selector), f"“{words}”")

    def expect_no(self, words):
        self._wait_for(lambda: words not in self._call("text", "body"), f"“{words}” to go")

    def expect_pits(self, pits):
        self._wait_for(lambda: self._call("pits") == list(pits), f"the pits {pits}")

    def _press(self, selector, name):
        """A control can move as the pointer comes down, and the page then ignores the press."""
        for _ in range(10):
            point = self._wait_for(lambda: self._call("aim", selector, name), name or selector)
            with suppress(DriverError):  # The click may end the page before its reply is sent.
                self.browser.click(*point)
            if self._wait_for(lambda: self._call("outcome"), "the click") == "hit":
                return
        raise AssertionError(f"Every press missed {name or selector}")

    def _call(self, function, *arguments):
        return self.browser.evaluate(f"({IN_THE_PAGE}).{function}(...{json.dumps(arguments)})")

    def _wait_for(self, condition, what):
        deadline = time.monotonic() + TIMEOUT
        while time.monotonic() < deadline:
            with suppress(DriverError):  # One page is giving way to the next.
                if value := condition():
                    return value
            time.sleep(0.1)
        raise AssertionError(f"Waited in vain for {what} in:\n{self._call('text', 'body')}")
