"""A form as a page gives it, and the ways in which a poor connection sends it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from html.parser import HTMLParser

import httpx

from tests.support.clients import Browser


class _Forms(HTMLParser):
    """Each form's action, and the fields that come filled in."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_choice = given.get("type") in ("radio", "checkbox")
        if tag == "form":
            self.found.append((given.get("action", ""), {}))
        elif (
            tag == "input" and "name" in given and self.found and is_choice == ("checked" in given)
        ):
            self.found[-1][1][given["name"]] = given.get("value", "on" if is_choice else "")


@dataclass
class Form:
    browser: Browser
    action: httpx.URL
    fields: dict
    files: dict = field(default_factory=dict)

    @classmethod
    def on(cls, browser, path, action=None, /, **typed):
        """The form of a page that posts to `action`, or else to the page itself."""
        page = browser.get(path).raise_for_status()
        for target, fields in _Forms(page.text).found:
            address = page.url.join(target)
            if address.path == (action or page.url.path) and "csrfmiddlewaretoken" in fields:
                return cls(browser, address, fields | typed)
        raise AssertionError(f"{path} has no form for {action}")

    def send(self, browser=None, **options):
        browser = browser or self.browser
        return browser.post(self.action, data=self.fields, files=self.files, **options)

    def send_and_lose_the_reply(self):
        with self.browser.copy() as copy:
            return self.send(copy, follow_redirects=False)

    def twice_at_once(self):
        with ThreadPoolExecutor(1) as pool, self.browser.copy() as copy:
            abandoned = pool.submit(self.send, copy, follow_redirects=False)
            page = self.send()
            abandoned.result()
        return page

    def again_after_a_lost_reply(self):
        self.send_and_lose_the_reply()
        return self.send()

    def again_while_the_next_page_loads(self):
        self.send(follow_redirects=False)
        return self.send()
