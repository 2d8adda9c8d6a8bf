"""Offers and chat over real sockets."""

from tests.support.clients import table


def agree(asker, other, kind):
    asker.send("offer", kind=kind)
    other.next("state", offer={"kind": kind, "by": asker.seat})
    other.send("answer", kind=kind, accept=True)
    return other.next("state", offer=None)


def said(socket):
    return [message["text"] for message in socket.heard() if message["type"] == "chat"]


def stored(client, id):
    return [line["text"] for line in client.get(f"/api/games/{id}/chat").json()["lines"]]


def test_a_move_on_its_way_during_a_takeback_is_refused(site):
    id, south, north = table(site, "Ff")
    version = south.state["version"]
    north.state_with(ply=south.move("A")["ply"])
    assert agree(south, north, "takeback")["moves"] == "Ff"
    assert south.refused("move", pit="A", ply=2, version=version)["code"] == "stale"
    assert south.state == north.state == site.state(id)


def test_a_rematch_swaps_the_sides_and_spectators_can_follow(site):
    id, *clients = site.match(rules="abapa", private=True)
    south, north, spectator = (client.socket(id) for client in [*clients, site.client()])
    agree(south, north, "draw")
    rematch = agree(north, south, "rematch")["rematch"]
    assert spectator.next("state", rematch=rematch)["result"]["reason"] == "agreement"
    socket = clients[0].socket(rematch)
    assert socket.seat == "north"
    expected = {"status": "playing", "rules": "abapa", "private": True, "series": [0.5, 0.5]}
    assert expected.items() <= socket.state.items()
    assert south.refused("offer", kind="rematch")["code"] == "rematch_started"


def test_each_room_of_the_chat_keeps_to_itself_until_the_end(site):
    id, client, opponent = site.match(private=True)
    south, north, spectator = client.socket(id), opponent.socket(id), site.guest().socket(id)
    south.send("chat", text="<b>hi</b>\0")
    assert said(south) == ["<b>hi</b>"]
    spectator.send("chat", text="Play F")
    assert said(spectator) == stored(site.client(), id) == ["Play F"]
    assert said(north) == stored(opponent, id) == ["<b>hi</b>"]

    agree(south, north, "draw")
    spectator.send("chat", text="Told you")
    assert north.next("chat")["room"] == "spectators"
    assert stored(opponent, id) == ["<b>hi</b>", "Play F", "Told you"]
    assert stored(site.client(), id) == ["Play F", "Told you"]


def test_a_long_or_empty_line_is_refused(site):
    _, south, north = table(site)
    assert "400" in south.refused("chat", text="x" * 401)["message"]
    assert south.refused("chat", text=" ")["code"] == "chat_empty"
    assert said(north) == []


def test_a_host_can_limit_chat_to_phrases_or_turn_it_off(site, settings):
    settings.CHAT = "phrases"
    _, south, north = table(site)
    assert south.refused("chat", text="anything")["code"] == "phrases_only"
    south.send("chat", text="Good luck!")
    assert north.next("chat")["text"] == "Good luck!"
    settings.CHAT = "off"
    assert table(site)[1].refused("chat", text="Good luck!")["code"] == "chat_off"
