"""What games/live/transport assumes of Daphne, autobahn and Twisted, and what it must keep."""

import inspect
import socket

import daphne.server
import pytest
from autobahn.websocket.protocol import WebSocketProtocol
from twisted.internet import abstract, asyncioreactor

from oware_site.server.daphne_http import BoundedFactory, BoundedRequest
from oware_site.server.daphne_server import Server
from oware_site.server.daphne_websocket import MatchSocket
from tests.support.clients import table

OVERRIDES = {
    Server: "application_checker timeout_checker protocol_disconnected create_application "
    "handle_reply kill_all_applications",
    MatchSocket: "onOpen dataReceived onFrameData _onMessageEnd onPong",
    BoundedRequest: "gotLength handleContentChunk process",
    BoundedFactory: "buildProtocol log",
}


@pytest.mark.parametrize(
    ("ours", "name"), [(ours, name) for ours, names in OVERRIDES.items() for name in names.split()]
)
def test_each_override_still_overrides_something(ours, name):
    theirs = inspect.signature(getattr(ours.__base__, name)).parameters
    inspect.signature(vars(ours)[name]).bind(*theirs)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (daphne.server.Server.run, "self.ready_callable()"),
        (daphne.server.Server.handle_reply, "protocol not in self.connections"),
        (MatchSocket.__base__.onMessage, "self.last_ping = time.time()"),
        (WebSocketProtocol._connectionMade, "for configAttr in self.CONFIG_ATTRS"),
        (WebSocketProtocol.processData, "self.applyMask"),
        (WebSocketProtocol.onMessageEnd, 'b"".join(self.message_data)'),
        (asyncioreactor.AsyncioSelectorReactor.addReader, "self._readOrWrite, reader, True"),
        (abstract.FileDescriptor._isSendBufferFull, "len(self.dataBuffer) + self._tempDataLen"),
    ],
)
def test_the_libraries_still_work_as_assumed(function, words):
    assert words in inspect.getsource(function)


def test_a_message_in_fragments_and_over_several_reads_arrives_whole(site):
    _, south, north = table(site)
    south.connection.send(['{"type": "cha', 't",' + " " * 7001, '"text": "Ɛte sɛn?"}'])
    assert north.next("chat")["text"] == "Ɛte sɛn?"


def test_text_that_is_not_utf_8_is_refused(site):
    _, south, _ = table(site)
    south.connection.send(b'{"type": "\xff"}', text=True)
    assert south.next("error")["code"] == "malformed"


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
