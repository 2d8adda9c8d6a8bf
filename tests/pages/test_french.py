"""No English is left in what a French visitor is sent.

The site is used in French, and every word that it shows must be a word of the French catalogues, a
name, or in `NOT_FRENCH`. So text that an English page shows too is caught even inside a sentence.
"""

import re
from contextlib import suppress
from functools import cache
from html.parser import HTMLParser

import httpx
import pytest
from django.contrib import admin
from django.urls import Resolver404, get_resolver, resolve, reverse
from django.utils.translation import trans_real

from games.players.names import DAY_NAMES, NAMELESS
from games.watch.replays import _exhibition
from oware_site.catalogues import catalogue, forms
from oware_site.languages import LOCALE
from tests.site.test_every_form import FORMS, named_pages
from tests.support.clients import Browser, table
from tests.support.forms import Form
from tests.support.friends import friends
from tests.support.members import PASSWORD, moderator, signed_up, token_of
from tests.support.relays import Relayed
from tests.support.studies import Studying
from tests.support.tournaments import Club

NOT_FRENCH = {"english", "search"}
"""The language switch, and the `alt` that Django's admin gives its magnifying glass."""
TYPED = {"friday", "club", "final", "pupil", "bot", "ɛfua", *map(str.lower, DAY_NAMES)}
NO_WORDS = {
    *("words", "match_picture", "download_data", "tournament_games", "match_record"),
    *("export_my_games", "export_profile", "study_record", "shared_study_record"),
}
"""The names of addresses that serve files for programs."""
BAD_POSITIONS = ["4-4", "x" + "-4" * 11 + "-0-0-S", "4-" * 12 + "0-0-X", "4-" * 12 + "1-0-S"]


def words_in(text):
    """Ids, codes, addresses and placeholders are not words."""
    found = re.findall(r"\w+", re.sub(r"\S*[/@]\S*|%\(\w+\)\w", "", text))
    return {word.lower() for word in found if word.isalpha() and word[1:].islower() and word[2:]}


def prose(texts):
    """Without fields, tags, or what is quoted from the API and from records."""
    quoted = r"\{\w+\}|<code>.*?</code>|<.*?>|«\s[a-z]+\s»|\[.*?\]"
    return words_in(re.sub(quoted, " ", " ".join(texts)))


@cache
def french_words():
    ours = [message for message in catalogue(LOCALE / "fr/LC_MESSAGES/django.po") if message.id]
    english = prose(text for message in ours for text in forms(message.id))
    french = prose(text for message in ours for text in forms(message.string))
    with_djangos = prose(text for id, text in trans_real.translation("fr")._catalog.items() if id)
    return french | (with_djangos - english)


class Shown(HTMLParser):
    """The text of a page, with what screen readers, dialogs and link previews say."""

    SPOKEN = ("aria-label", "title", "alt", "placeholder", "data-question", "data-done")
    PREVIEWS = ("og:title", "og:description", "og:image:alt", "description")

    def __init__(self, page):
        super().__init__()
        self.texts = []
        self.feed(re.sub(r"(?s)<(script|style|code|textarea)\b.*?</\1>", "", page))

    def handle_data(self, text):
        self.texts.append(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.texts += [given.get(name) or "" for name in self.SPOKEN]
        if given.get("property", given.get("name")) in self.PREVIEWS:
            self.texts.append(given.get("content", ""))
        if given.get("type") == "submit":
            self.texts.append(given.get("value", ""))


def texts_of(reply):
    kind = reply.headers.get("content-type", "")
    if "html" in kind:
        return Shown(reply.text).texts
    if "json" in kind:
        return [reply.json().get(key) or "" for key in ("message", "description")]
    return [reply.text] if "csv" in kind else []


class FrenchReader(httpx.BaseTransport):
    """Stands between the site and its clients: it asks for French, and reads every reply."""

    def __init__(self, site):
        self.site, self.transport = site, site.transport
        self.visited, self.english = set(), set()

    def handle_request(self, request):
        request.headers["Accept-Language"] = "fr"
        request.headers["Accept-Encoding"] = "identity"
        reply = self.transport.handle_request(request)
        body = reply.read()
        with suppress(Resolver404):
            self.visited.add(resolve(request.url.path).url_name)
        for text in texts_of(reply):
            unknown = words_in(text) - french_words() - NOT_FRENCH - TYPED
            if unknown and (unknown := unknown - self.names()):
                self.english.add(f"{request.url.path}: {sorted(unknown)} in {text.strip()!r}")
        return httpx.Response(reply.status_code, headers=reply.headers, content=body)

    def names(self):
        """A random name or id may look like a word."""
        people = "SELECT name FROM players_player WHERE computer_level IS NULL AND name != ?"
        rows = self.site.sql(f"{people} UNION SELECT id FROM matches", NAMELESS)
        return words_in(" ".join(name for (name,) in rows))


@pytest.fixture
def reader(site, settings, monkeypatch):
    reader = FrenchReader(site)
    settings.SENDS_MAIL = True
    monkeypatch.setattr(site, "transport", reader)
    monkeypatch.setattr(site.http, "_transport", reader)
    return reader


def visit(browser, *paths):
    for path in paths:
        assert browser.get(path).status_code == 200, path


@pytest.mark.parametrize("name", FORMS)
def test_a_form_is_french_whatever_is_typed_into_it(site, reader, name):
    filled = FORMS[name](site)
    typed = filled.fields.keys() - {"csrfmiddlewaretoken"}
    for junk in ("", "1" * 300) if typed else ():
        Form(filled.browser, filled.action, filled.fields | dict.fromkeys(typed, junk)).send()
    filled.send()
    assert not reader.english, "\n".join(reader.english)


def test_refused_passwords_positions_and_records_are_french(site, reader):
    browser = Browser(site)
    for password in ("1", "password", "Akosua Mensah"):
        assert (
            browser.submit("/signup", name="Akosua Mensah", password=password).url.path == "/signup"
        )
    for fen in BAD_POSITIONS:
        assert browser.get("/analysis", params={"fen": fen}).status_code == 422
        assert browser.get("/api/board", params={"fen": fen}).status_code == 422
    records = [f'[FEN "{fen}"]\n\n1. A *' for fen in BAD_POSITIONS]
    page = browser.submit("/import", text="\n\n".join([*records, '[Round "1"]\n\n1. A A *']))
    assert "5 parties n’ont pas été importées" in page.text
    for path in ("/nowhere", "/games/none", "/my-games?since=1&rules=1", "/games/new"):
        assert browser.get(path).is_client_error
    assert not reader.english, "\n".join(reader.english)


def a_deleted_winner(site):
    """Returns a match of theirs, and the page of a tournament that they hosted and won."""
    leaver = signed_up(site)
    program = token_of(leaver)
    club = Club(site, 1, program, manual=True)
    club.join(client=program)
    (board,) = club.start()
    club.sit(board, "north" if board["south"] == leaver.name else "south").send("resign")
    club.once(lambda seen: seen["status"] == "finished")
    Relayed(site, scorer=program)
    leaver.submit("/account/delete", password=PASSWORD)
    assert NAMELESS in site.http.get(club.path).text
    return board["game"], f"/tournaments/{club.id}"


def test_every_page_is_french_with_the_computer_and_a_deleted_player_on_it(site, reader):
    member, stranger = moderator(site), Browser(site)
    exhibition = _exhibition()
    page = stranger.get(f"/games/{exhibition}").text
    assert "L’ordinateur contre lui-même" in page
    assert "importée" not in page

    abandoned, tournament = a_deleted_winner(site)
    computers = member.create(computer="", level="1", side="south")
    finished, _ama, _kofi = friends(site, member)
    live, south, _north = table(site, "Aa")
    south.send("chat", text="1")
    south.next("chat")
    relay = Relayed(site, "Aa")
    relay.post("remarks", moves="Aa", text="1").raise_for_status()
    for id in (abandoned, computers, finished, live, relay.id):
        visit(member, f"/games/{id}", f"/games/{id}/board", f"/games/{id}/share")
    visit(stranger, f"/games/{finished}/review", f"/games/{live}", f"/games/{live}/seat")
    visit(stranger, tournament, f"{tournament}/wall", f"{tournament}.csv")
    visit(stranger, "/players/Computer level 1", f"/players/{member.name}")
    site.sql("DELETE FROM lobby_seek")
    visit(member, member.submit("/seeks/new", rules="quick", clock="7+3").url.path)
    for id in (abandoned, exhibition):
        studying = Studying(member, game=id)
        studying.save([], {"": "1"})
        visit(stranger, studying.share().json()["link"])

    pages = list(named_pages(get_resolver().url_patterns))
    for page in pages:
        if page.name and not page.pattern.converters:
            member.get(reverse(page.name))
            stranger.get(reverse(page.name))
    visit(member, "/admin/")
    for model in admin.site._registry:
        listed = member.get(f"/admin/{model._meta.app_label}/{model._meta.model_name}/").text
        visit(member, re.search(r'href="(/admin/[\w/]+/change/)', listed)[1])
    assert not reader.english, "\n".join(reader.english)
    assert {page.name for page in pages} - reader.visited - FORMS.keys() - NO_WORDS == set()
