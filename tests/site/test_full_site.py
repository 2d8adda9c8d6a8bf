"""A server whose system allows it few sockets, as Windows does."""

import socket
from contextlib import ExitStack

import httpx
import psutil
import pytest
from websockets import InvalidStatus

from oware_site.server.tuning import SPARE_FILES
from tests.support.clients import play, table
from tests.support.site import eventually

MOST = 20
AS_A_BROWSER = {"Accept": "text/html", "Accept-Language": "fr"}


@pytest.fixture
def small(new_site):
    site = new_site().start()
    psutil.Process(site.process.pid).rlimit(psutil.RLIMIT_NOFILE, (SPARE_FILES + MOST,) * 2)
    yield site
    assert "Traceback" not in site.log, site.log


def test_idle_connections_give_way_and_play_goes_on(small):
    _, south, north = table(small)
    with ExitStack() as closing:
        address = "127.0.0.1", small.port
        idle = [closing.enter_context(socket.create_connection(address, 60)) for _ in range(MOST)]
        assert httpx.get(small.url, headers=AS_A_BROWSER, timeout=60).status_code == 200
        assert idle[0].recv(1) == b""
        play(south, north, "Ff")


def test_a_full_site_turns_away_pages_and_then_sockets_and_play_goes_on(small):
    id, south, north = table(small)
    spectator = small.client()
    crowd = [spectator.socket(id) for _ in range(14)]
    refused = small.http.get("/watch?page=2", headers=AS_A_BROWSER)
    assert refused.status_code == 503
    assert "Le site est complet" in refused.text
    assert 'href="/watch?page=2"' in refused.text

    crowd += [spectator.socket(id) for _ in range(2)]
    with pytest.raises(InvalidStatus, match="503"):
        spectator.socket(id)
    play(south, north, "Ff")
    assert small.state(id)["ply"] == 2
    assert "only 20 connections" in small.log

    for one in crowd:
        one.close()
    eventually(lambda: small.http.get("/", headers=AS_A_BROWSER).is_success)
