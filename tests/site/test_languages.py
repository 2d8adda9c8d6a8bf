"""The site speaks French throughout, and any language for which there is a catalogue."""

import gettext
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from oware_site.catalogues import (
    PROJECT,
    SOURCES,
    catalogue,
    forms,
    is_translated,
    source_strings,
)
from oware_site.languages import LOCALE, compiled, languages
from tests.support.clients import Browser, Socket

FRENCH = {"Accept-Language": "fr-CI,fr;q=0.9,en;q=0.5"}


def placeholders(text):
    return sorted(re.findall(r"%(?:\(\w+\))?[sd]|\{\w+\}|</?\w[^>]*>", text))


def words_address(page):
    return re.search(r'"(/words/.*?)"', page)[1]


@pytest.mark.parametrize("domain", SOURCES)
def test_every_string_of_the_source_has_its_french(domain):
    french = catalogue(LOCALE / f"fr/LC_MESSAGES/{domain}.po")
    done = {(each.context, *forms(each.id)) for each in french if is_translated(each)}
    wanted = {(each.context, *forms(each.id)) for each in source_strings(domain) if each.id}
    assert len(wanted) > 100
    assert wanted - done == set(), "Run `make translations`, and translate what is new."


@pytest.mark.parametrize("path", sorted(LOCALE.rglob("*.po")), ids=lambda path: path.name)
def test_a_translation_keeps_the_placeholders_and_tags_of_its_source(path):
    for message in catalogue(path):
        if message.id and is_translated(message):
            sources = [placeholders(text) for text in forms(message.id)]
            for text in forms(message.string):
                assert placeholders(text) in sources, message.id


@pytest.mark.parametrize("domain", SOURCES)
def test_no_name_follows_a_french_word_that_a_vowel_would_shorten(domain):
    """Ama would need the short form, and Kofi the long."""
    name = r"(<\w+>)*%\((\w*name|host|player|opponent|winner|loser|mover)\)s"
    for message in catalogue(LOCALE / f"fr/LC_MESSAGES/{domain}.po"):
        for text in forms(message.string):
            assert not re.search(rf"(\b[Dd]e |[Qq]ue |’){name}", text)


def test_no_string_of_a_script_escapes_the_extractor():
    found = {forms(message.id)[0] for message in source_strings("djangojs")}
    for path in PROJECT.glob("static/js/**/*.js"):
        written = re.findall(r'gettext\(\s*"([^"]+)"', path.read_text())
        assert set(written) <= found, path


def test_the_browsers_language_chooses_pages_refusals_and_the_manifest(site):
    assert "Jouer avec un ami" in site.http.get("/", headers=FRENCH).text
    assert "Play a friend" in site.http.get("/", headers={"Accept-Language": "de"}).text
    assert "Pas de connexion" in site.http.get("/offline", headers=FRENCH).text
    assert "Cette partie n’existe" in str(site.http.get("/api/games/no", headers=FRENCH).json())
    assert "graines" in site.http.get("/manifest.webmanifest", headers=FRENCH).json()["description"]


def test_the_switch_leads_back_to_its_page_and_outranks_the_browser(site):
    with Browser(site) as browser:
        match = f"/games/{browser.create()}"
        for path in ("/rules", match):
            assert f'name="next" value="{path}"' in browser.get(path).text
        worker = browser.get("/service-worker.js").text

        page = browser.submit("/language", language="fr", next=match)
        assert page.url.path == match
        assert 'lang="en">English</button>' in page.text
        assert "Max-Age=31536000" in page.history[0].headers["set-cookie"]
        assert '<html lang="fr">' in browser.get("/", headers={"Accept-Language": "en"}).text
        assert browser.get("/service-worker.js").text != worker

        browser.headers.update(FRENCH)
        assert '<html lang="en">' in browser.submit("/language", language="en", next="/").text


def test_a_socket_is_refused_in_the_language_of_the_browser_or_of_the_switch(site):
    id, *_ = site.match()
    for headers in (FRENCH, {"Cookie": "django_language=fr"}):
        refusal = Socket(site.port, id, headers).greeted().refused("resign")
        assert refusal["message"] == "Vous regardez cette partie, vous n’y jouez pas."


def test_the_scripts_words_depend_on_their_address_alone(site):
    address = words_address(site.http.get("/", headers=FRENCH).text)
    reply = site.http.get(address, headers={"Accept-Language": "en"})
    assert '["%(count)s graine","%(count)s graines"]' in reply.text
    assert "immutable" in reply.headers["cache-control"]
    assert site.http.get(address.replace("/fr.js", "/xx.js")).status_code == 404


def test_a_folder_of_po_files_is_a_language_even_when_processes_start_together(tmp_path):
    folder = tmp_path / "locale/tw/LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "django.po").write_text('msgid "Play"\nmsgstr "Di agorɔ"\n')
    assert languages(tmp_path / "locale") == [("en", "English"), ("tw", "tw")]

    def start(_):
        words = compiled(tmp_path / "locale", tmp_path / "data")
        return gettext.translation("django", words, ["tw"]).gettext("Play")

    with ThreadPoolExecutor() as starts:
        assert set(starts.map(start, range(4))) == {"Di agorɔ"}
