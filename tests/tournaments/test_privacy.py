"""A stranger with no link finds nothing of a class."""

import secrets

from tests.support.clients import Browser, play
from tests.support.members import signed_up, token_of
from tests.support.site import eventually
from tests.support.tournaments import Club


def test_a_stranger_finds_nothing_of_a_tournament_in_any_list(site):
    club, member = Club(site, 0, name="Class 4B"), signed_up(site)
    names = [club.join(client=token_of(member))]
    names += [club.join(f"Child {secrets.token_hex(4)}") for _child in range(3)]
    boards = club.start()
    for board in boards:
        play(club.sit(board, "south"), club.sit(board, "north"), "Ff")
    club.south_wins(boards[:1])

    stranger = Browser(site)
    paths = ["/", "/live", "/games", "/watch", "/lobby", "/tournaments"]
    paths += [f"/api/games?status={status}" for status in ("playing", "finished")]
    by_name = ["/players/{}", "/players/{}/games.ogn", "/api/games?player={}"]
    for path in [*paths, *(path.format(name) for path in by_name for name in names)]:
        found = stranger.get(path).text
        hidden = [club.id, "Class 4B", *(board["game"] for board in boards), *names]
        assert [word for word in hidden if word in found and word not in path] == [], path

    # The explorer counts in order, so it has passed this tournament once it has a later one's game.
    later = Club(site, 2, private=False)
    (public,) = later.start()
    later.south_wins([public])
    explored = "SELECT explored FROM matches WHERE id = ?"
    eventually(lambda: site.sql(explored, public["game"]) == [(1,)])
    assert site.sql(explored, boards[0]["game"]) == [(0,)]


def test_a_private_tournaments_match_reveals_it_only_to_its_host_and_entrants(site):
    host, entrant = signed_up(site), signed_up(site)
    club = Club(site, 2, token_of(host), name="Class 4B")
    (board,) = club.start()
    club.join(client=token_of(entrant))
    match = f"/games/{board['game']}"
    for insider in (host, entrant):
        assert club.id in insider.get(match).text
    club.south_wins([board])
    paths = [match + part for part in ("", ".ogn", "/review")]
    paths += [f"/api{match}{part}" for part in ("", "/notes", "/chat")]
    for stranger in (Browser(site), signed_up(site)):
        for path in paths:
            found = stranger.get(path).raise_for_status().text
            assert club.id not in found, path
            assert "Class 4B" not in found, path


def test_a_public_tournament_is_listed_and_its_matches_lead_to_it(site):
    club = Club(site, 2, private=False)
    (board,) = club.start()
    club.sit(board, "south").move("F")
    assert board["game"] in Browser(site).listed(f"/live?current={board['game']}")
    assert club.id in Browser(site).get(f"/games/{board['game']}").text


def test_its_matches_take_the_hosts_chat_and_time_for_a_first_move(site):
    terms = "SELECT private, chat_mode, first_move_seconds FROM matches WHERE id = ?"
    (usual,) = Club(site, 2).start()
    assert site.sql(terms, usual["game"]) == [(1, "phrases", None)]
    (chosen,) = Club(site, 2, chat="off", first_move_seconds=300).start()
    assert site.sql(terms, chosen["game"]) == [(1, "off", 300)]
    assert 240_000 < site.state(chosen["game"])["first_move_within"] <= 300_000
