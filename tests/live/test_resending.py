"""A message with a `ref` can be sent again, and an answer can name the state that it saw."""

import pytest

from tests.support.clients import table


def acked(socket, type, **fields):
    socket.send(type, **fields)
    return socket.next("ack", ref=fields["ref"])


def test_a_takeback_and_a_line_resent_after_a_restart_count_once(new_site):
    site = new_site().start()
    player = site.client()
    id = player.create(side="both")
    socket = player.socket(id)
    for pit in "FaA":
        socket.move(pit)
    acked(socket, "offer", kind="takeback", ref="undo")
    line = acked(socket, "chat", text="Oops!", ref="oops")["line"]

    site.restart()
    socket = player.socket(id)
    acked(socket, "offer", kind="takeback", ref="undo")
    assert acked(socket, "chat", text="Oops!", ref="oops")["line"] == line
    assert site.state(id)["moves"] == "Fa"
    assert player.get(f"/api/games/{id}/chat").json()["lines"] == [line]


def test_messages_sent_to_two_processes_at_once_count_once(two_processes):
    player = two_processes[0].client()
    id = player.create(side="both")
    sockets = [player.socket(id, site) for site in two_processes]
    for pit in "FaA":
        sockets[0].move(pit)
    for message in ({"type": "offer", "kind": "takeback"}, {"type": "chat", "text": "Oops!"}):
        for socket in sockets:
            socket.send(**message, ref=message["type"])
        for socket in sockets:
            socket.next("ack", ref=message["type"])
    assert two_processes[0].state(id)["moves"] == "Fa"
    assert len(player.get(f"/api/games/{id}/chat").json()["lines"]) == 1


def test_an_offer_that_was_declined_is_not_made_again_by_a_repeat(site):
    id, south, north = table(site, "Fa")
    acked(south, "offer", kind="draw", ref="1")
    acked(north, "answer", kind="draw", accept=False, ref="1")
    acked(south, "offer", kind="draw", ref="1")
    assert site.state(id)["offer"] is None


def test_check_tells_whether_an_action_was_applied(site):
    _, south, north = table(site, "Fa")
    acked(south, "offer", kind="draw", ref="made")
    acked(south, "check", ref="made")
    assert south.refused("check", ref="lost")["code"] == "not_received"
    assert north.refused("check", ref="made")["code"] == "not_received"


def test_only_the_offer_that_was_seen_can_be_answered_or_crossed(site):
    _, south, north = table(site, "Fa")
    acked(south, "offer", kind="draw", ref="first")
    seen = south.state["version"]
    acked(south, "answer", kind="draw", accept=False, ref="withdrawn")
    assert north.refused("offer", kind="draw", version=seen)["code"] == "stale"
    acked(south, "offer", kind="draw", ref="second")
    for accept in (True, False):
        assert (
            north.refused("answer", kind="draw", accept=accept, version=seen)["code"] == "no_offer"
        )
    assert north.refused("offer", kind="draw", version=seen)["code"] == "offer_waiting"

    seen = north.state["version"]
    south.move("A")
    acked(north, "answer", kind="draw", accept=True, version=seen, ref="yes")
    assert north.state["result"]["reason"] == "agreement"


def test_a_rematch_starts_when_both_offer_it_at_once(site):
    _, south, north = table(site, "Fa")
    south.send("resign")
    seen = south.state_with(status="finished")["version"]
    acked(south, "offer", kind="rematch", version=seen, ref="south")
    acked(north, "offer", kind="rematch", version=seen, ref="north")
    assert north.state["rematch"]


@pytest.mark.parametrize("fields", [{"text": " "}, {"text": 5}, {"text": "\ud83d"}])
def test_an_error_names_its_message_even_a_malformed_one(site, fields):
    assert table(site)[1].refused("chat", **fields, ref="mine")["ref"] == "mine"


@pytest.mark.parametrize("ref", ["", "a b", "a\n", "x" * 33, 5])
def test_a_bad_ref_is_refused(site, ref):
    error = table(site)[1].refused("resign", ref=ref)
    assert (error["code"], "ref" in error) == ("malformed", False)
