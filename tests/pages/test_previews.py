"""What a chat app shows under a match's link, and what Share says of who can see it."""

import html
import re
from urllib.parse import unquote

import pytest

from tests.support.clients import Browser, play, table


def preview(site, id):
    tags = re.findall(r'"og:(\w+)"[^>]* content="([^"]*)"', Browser(site).get(f"/games/{id}").text)
    return {name: html.unescape(content) for name, content in tags}


def named_table(site, moves):
    id, *clients = site.match()
    for client, name in zip(clients, ('Ɛsi "<b>"', "Yaw & co"), strict=True):
        client.post("/api/me", name=name).raise_for_status()
    south, north = (client.socket(id) for client in clients)
    play(south, north, moves)
    return id, south


def test_a_host_who_gave_no_name_invites_as_a_friend(site):
    host = Browser(site)
    id = host.create(rules="abapa")
    assert preview(site, id)["title"] == "A friend invites you to play Oware"
    join_page = Browser(site).get(f"/games/{id}").text
    assert f"{host.get('/api/me').json()['name']} invites" not in re.sub("<.*?>", "", join_page)
    for page in (join_page, host.get(f"/games/{id}").text):
        assert "The everyday game of West Africa" in page.partition("</head>")[2]


def test_the_whatsapp_message_has_words_before_any_script_arrives(site):
    host = Browser(site)
    id = host.create()
    text = re.search(r'wa\.me/\?text=([^"]*)', host.get(f"/games/{id}").text)[1]
    words = "Come and play Oware with me. Open the link to join:"
    assert unquote(text) == f"{words} {site.url}/games/{id}"


def test_a_finished_game_previews_its_result(site):
    id, _ = named_table(site, "DfCeCdFcBbEbDaF")
    shown = preview(site, id)
    assert shown["title"] == 'Ɛsi "<b>" beat Yaw & co at Oware, 42–6'
    assert shown["description"].startswith("The game ended 42–6. Replay its 15 moves.")


def test_a_resignation_is_previewed_with_its_cause_and_a_new_picture(site):
    id, south = named_table(site, "Ab")
    before = preview(site, id)
    south.send("resign")
    south.state_with(status="finished")
    after = preview(site, id)
    assert before["title"] == 'Ɛsi "<b>" and Yaw & co play Oware'
    assert after["title"] == 'Yaw & co beat Ɛsi "<b>" at Oware'
    assert after["description"].startswith("Won by resignation.")
    assert after["image"] != before["image"]


@pytest.mark.parametrize("private", [True, False])
def test_share_says_who_will_see_a_private_match(site, private):
    id, _, _ = table(site, private=private)
    assert ("Anyone who gets its link" in site.http.get(f"/games/{id}/share").text) is private


def test_an_invite_has_nothing_to_share(site):
    assert site.http.get(f"/games/{site.client().create()}/share").status_code == 409
