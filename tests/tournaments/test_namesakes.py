"""Two players with one name are told apart on their board."""

from tests.support.tournaments import Club


def names(state):
    return {player["name"] for player in state["players"].values()}


def test_the_second_ama_has_her_number_for_as_long_as_she_needs_it(site):
    club = Club(site, 0, manual=True, chat="on")  # Otherwise names are fixed during play.
    club.join("Ama")
    second = club.players[club.join("Ama")]
    id = club.start()[0]["game"]
    assert names(site.state(id)) == {"Ama", "Ama (2)"}
    for path in (f"/games/{id}", f"/games/{id}/board"):
        assert "Ama (2)</bdi>" in site.http.get(path).text

    spectator = site.client().socket(id)
    second.post("/api/me", name="Esi").raise_for_status()
    assert names(spectator.next("state")) == names(site.state(id)) == {"Ama", "Esi"}

    second.post("/api/me", name="Ama").raise_for_status()
    assert names(spectator.heard()[-1]) == names(site.state(id)) == {"Ama", "Ama (2)"}
