"""Members, who use the account pages as a browser with no scripts would."""

import re
import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import TIMEOUT, Browser

PASSWORD = "twelve pits, two stores"


def new_name():
    return f"Ɛfua {secrets.token_hex(4)}"


def signed_up(site, name=None, browser=None, **fields):
    """A member's browser, with their `name`."""
    browser = browser or Browser(site)
    browser.name = name or new_name()
    reply = browser.submit("/signup", name=browser.name, password=PASSWORD, **fields)
    assert reply.url.path == "/my-games", reply.text
    return browser


def log_in(browser, name, password=PASSWORD, **fields):
    return browser.submit("/login", name=name, password=password, **fields)


def who(browser):
    return browser.get("/api/me").json().get("name")


def token_of(member):
    """A program that plays as the member."""
    page = member.submit("/account/tokens", label="My bot").text
    return member.site.client(re.search(r'id="token" value="([\w-]+)"', page)[1])


def handoff_link(browser):
    """A guest is not asked for the password, and ignores it."""
    page = browser.submit("/handoff", password=PASSWORD).text
    return re.search(r'(/continue\?key=[\w-]+)"', page)[1]


def edit_session(browser, **values):
    """For what no user can do, such as letting time go by."""
    script = f"""
from games.players.sessions import SessionStore
session = SessionStore({browser.cookies["sessionid"]!r})
session.update({values}); session.save()"""
    browser.site.command("shell", "-c", script, check=True)


def expect_revoked(socket, seconds=TIMEOUT):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            socket.receive(seconds)
    assert closed.value.rcvd.code == 4401


def moderator(site):
    browser = signed_up(site)
    site.sql("UPDATE players_player SET is_staff = true WHERE name = ?", browser.name)
    return browser


def press_in_admin(host, page, id, action):
    """A button on the page of one row, such as `live/chatline`."""
    path = f"/admin/{page}/{id}/change/"
    assert f'name="action" value="{action}"' in host.get(path).text
    reply = host.submit(path, action=action, _selected_action=id).raise_for_status()
    assert reply.url.path == path
    return reply.text
