"""A match played with nothing but Django's test client and Channels' communicator.

Rooms use the database from other threads, so these tests need `transactional_db`, and not `db`.
"""

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.test import Client

from games.matches.models import Match


@pytest.fixture
def router(transactional_db):
    """Importing it collects the static files, which `transactional_db` has made ready."""
    from oware_site.asgi import router

    return router


def test_a_friend_joins_by_the_link(transactional_db):
    host, friend = Client(), Client()
    link = host.post("/games/new", {"side": "south"}).url

    page = friend.post(f"{link}/join", {"name": "Ama"}, follow=True)

    assert page.request["PATH_INFO"] == link
    match = Match.objects.get()
    assert (match.status, match.north.name) == ("playing", "Ama")


def test_a_spectator_sees_a_move(router, client):
    made = client.post("/api/games", {"side": "both"}, "application/json").json()
    path, token = f"/ws/games/{made['id']}", f"Bearer {made['token']}".encode()

    async def next_state(socket):
        while (message := await socket.receive_json_from(timeout=30))["type"] != "state":
            assert message["type"] != "error", message
        return message

    @async_to_sync
    async def play():
        player = WebsocketCommunicator(router, path, [(b"authorization", token)])
        spectator = WebsocketCommunicator(router, path)
        for socket in (player, spectator):
            await socket.connect(timeout=30)
            assert (await next_state(socket))["moves"] == ""

        await player.send_json_to({"type": "move", "pit": "F", "ply": 0})

        for socket in (player, spectator):
            assert (await next_state(socket))["moves"] == "F"
            await socket.disconnect(timeout=30)

    play()
    assert Match.objects.get().moves == "F"
