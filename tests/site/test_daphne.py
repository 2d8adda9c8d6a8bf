"""What oware_site/server changes in Daphne and in Django's handler, and what it must keep."""

import inspect
import socket
import subprocess
import sys

import pytest
from django.templatetags.static import static
from websockets import ConnectionClosed

from oware_site.server.daphne_http import BoundedFactory, BoundedRequest
from oware_site.server.daphne_server import Server
from oware_site.server.daphne_websocket import MatchSocket
from tests.support.clients import table

OVERRIDES = {
    Server: "application_checker timeout_checker protocol_disconnected create_application "
    "handle_reply kill_all_applications",
    MatchSocket: "onOpen sendData dataReceived onPong",
    BoundedRequest: "gotLength handleContentChunk process",
    BoundedFactory: "buildProtocol log",
}


@pytest.mark.parametrize(
    ("ours", "name"), [(ours, name) for ours, names in OVERRIDES.items() for name in names.split()]
)
def test_each_override_still_overrides_something(ours, name):
    theirs = inspect.signature(getattr(ours.__base__, name)).parameters
    inspect.signature(vars(ours)[name]).bind(*theirs)


def test_a_message_in_fragments_and_over_several_reads_arrives_whole(site):
    _, south, north = table(site)
    south.connection.send(['{"type": "cha', 't",' + " " * 7001, '"text": "Ɛte sɛn?"}'])
    assert north.next("chat")["text"] == "Ɛte sɛn?"


@pytest.mark.parametrize("text", [b'{"type": "\xff"}', "Ɛ".encode()[:1]])
def test_text_that_is_not_utf_8_closes_the_socket(site, text):
    _, south, _ = table(site)
    south.connection.send(text, text=True)
    with pytest.raises(ConnectionClosed) as closed:
        south.next("error")
    assert closed.value.rcvd.code == 1007


def test_a_clients_own_ping_is_answered(site):
    assert table(site)[1].connection.ping(b"seven b").wait(10)


def test_a_huge_upload_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=10) as client:
        client.sendall(b"POST /api/games HTTP/1.1\r\nContent-Length: 9000000000\r\n\r\n")
        assert b"the limit is 5 MB" in client.recv(1000)


def test_an_upload_of_no_stated_length_is_bounded_too(site):
    assert site.http.post("/api/games", content=iter([b" " * 100_000] * 60)).status_code == 413
    reply = site.http.post("/api/games", content=iter([b'{"side": ', b'"north"}']))
    assert reply.json()["seat"] == "north"


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_static_file_from_memory_is_as_servestatic_sends_it(site, encoding):
    path, headers = static("js/socket.js"), {"Accept-Encoding": encoding}
    quick = site.http.get(path, headers=headers)
    usual = site.http.get(path, headers=headers | {"If-None-Match": '"another"'})
    del usual.headers["Server"]
    assert (quick.headers, quick.content) == (usual.headers, usual.content)
    assert "class LastingSocket" in quick.text
    assert site.http.get(path, headers={"If-None-Match": quick.headers["ETag"]}).status_code == 304
    assert site.http.get(path, headers=headers | {"Range": "bytes=0-3"}).status_code == 206


def test_static_files_that_are_asked_for_in_one_packet_all_come(site):
    request = f"GET {static('js/by-id.js')} HTTP/1.1\r\nHost: localhost\r\n".encode()
    with socket.create_connection(("127.0.0.1", site.port), timeout=10) as client:
        client.sendall((request + b"\r\n") * 99 + request + b"Connection: close\r\n\r\n")
        assert client.makefile("rb").read().count(b"HTTP/1.1 200 OK") == 100


def test_a_signal_that_comes_as_the_server_gets_ready_stops_it_cleanly():
    serve = """
import django, signal, socket
django.setup()
from oware_site.server.daphne_server import Server
listener = socket.create_server(("127.0.0.1", 0))
Server(None, {}, listener, lambda: signal.raise_signal(signal.SIGTERM)).run()
"""
    subprocess.run([sys.executable, "-c", serve], check=True, timeout=120)
