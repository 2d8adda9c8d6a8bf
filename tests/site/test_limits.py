"""No one request can hold up the others, or take the server's memory."""

import socket

import pytest

from games.core.refusal import Refusal
from games.core.text import one_line
from games.players.spelling import clean_name, key_of
from tests.support.clients import Browser

ACCENTS = "\u0301\u0323"
"""Normalising sorts these, which takes time by the square of their number."""


def test_a_long_run_of_accents_is_never_sorted_whole():
    assert one_line("x" + ACCENTS * 150_000).count("\u0301\u0323") > 1000
    assert key_of("x" + ACCENTS * 150_000) == key_of("x" + ACCENTS * 1000)
    assert one_line("e\u0301 " * 1000) == " ".join("é" * 1000)
    with pytest.raises(Refusal, match="name_too_long"):
        clean_name("x" + ACCENTS * 150_000)


@pytest.mark.parametrize("path", ["/api/me", "/api/games", "/api/tournaments"])
def test_only_an_import_may_be_large(site, path):
    reply = site.http.post(path, json={str(number): 0 for number in range(10_000)})
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")
    record = b"1. F f" + b" " * 100_000
    assert len(site.http.post("/api/imports", content=record).json()["games"]) == 1


def test_a_browser_is_refused_with_a_page_in_its_language(site):
    browser = Browser(site)
    browser.get("/import")
    files = {"file": b"F" * 6_000_000}
    reply = browser.post("/import", files=files, headers={"Accept-Language": "fr"})
    assert (reply.status_code, reply.headers["Content-Type"]) == (413, "text/html; charset=utf-8")
    assert '<html lang="fr">' in reply.text


@pytest.mark.parametrize("length", [17_000, 60_000])
def test_an_overlong_address_is_answered(site, length):
    assert site.http.get("/api/board", params={"moves": "F" * length}).json()["code"] == "too_long"
    page = site.http.get("/" + "x" * length)
    assert (page.status_code, "address is too long" in page.text) == (414, True)
    assert site.http.get("/", headers={"X-Long": "x" * length}).status_code == 431


def test_an_address_that_never_ends_is_answered_too(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=10) as client:
        client.sendall(b"GET /" + b"x" * 1_000_000)
        assert client.recv(1000).startswith(b"HTTP/1.1 414")
