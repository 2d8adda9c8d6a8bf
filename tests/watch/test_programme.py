"""What Watch shows, in what order, and what it keeps from a stranger."""

import pytest

from games.computer.pool import pool
from games.records.importing import games_in, import_games
from games.watch import programme
from tests.support.clients import Browser, play, table
from tests.support.computer import finished
from tests.support.members import signed_up, token_of
from tests.support.tournaments import Club
from tests.support.updates import Updates


@pytest.fixture(autouse=True)
def _nothing_to_watch(site):
    alter(site, "UPDATE matches SET private = 1")


def alter(site, statement, *values):
    """A change behind the site's back, which it would otherwise notice only after seconds."""
    site.sql(statement, *values)
    programme.forget()


def shown(site, query=""):
    return Browser(site).listed(f"/watch{query}")


def best(site, client=None, **query):
    return (client or site.client()).get("/api/watch", **query).json()["game"]


def rated_at(site, rating, **terms):
    id, south, _ = table(site, "Ff", **terms)
    alter(
        site,
        """INSERT INTO ratings (player_id, rules, rating, deviation, volatility, changed_at,
           provisional_from, public_matches)
           SELECT south_id, rules, ?, 50, 0.06, moved_at, 0, 0 FROM matches WHERE id = ?""",
        rating,
        id,
    )
    return id, south


def test_the_best_rated_game_leads_and_the_current_one_stays_until_it_stalls_or_ends(site):
    (third, _), (second, _) = rated_at(site, 2700), rated_at(site, 2800)
    strongest, south = rated_at(site, 2900)
    rated_at(site, 3000, private=True)
    assert shown(site) == [strongest, second, third]
    assert best(site, current=second) == second
    assert shown(site, f"?current={second}") == [second, strongest, third]
    alter(site, "UPDATE matches SET moved_at = moved_at - 121000 WHERE id = ?", second)
    assert best(site, current=second) == strongest
    south.send("resign")
    south.next("state", status="finished")
    assert best(site, current=strongest) == best(site, current="\0") == third
    site.sql("DELETE FROM ratings WHERE rating >= 2700 AND deviation = 50")


def test_people_come_before_the_computer_and_a_game_that_no_person_has_moved_in_is_not_shown(site):
    as_the_computers = "UPDATE matches SET origin = 'computer' WHERE id = ?"
    with_computer, only_its_move = table(site, "Ff")[0], table(site, "F")[0]
    for id in (with_computer, only_its_move):
        alter(site, as_the_computers, id)
    people, south, north = table(site)
    assert shown(site) == Browser(site).listed("/live/best") == [with_computer]
    page = Updates(site.client(), "live")
    play(south, north, "F")
    page.next(topic="live")
    assert shown(site, f"?current={with_computer}") == [people, with_computer]
    assert Browser(site).listed(f"/live/best?current={with_computer}") == [people]


def test_a_first_move_shows_at_once_though_no_page_was_listening(site):
    id, south, north = table(site)
    assert best(site) is None
    play(south, north, "F")
    assert best(site) == id


def test_the_best_game_is_not_the_viewers_own(site):
    id, south, _ = site.match()
    south.socket(id).move("F")
    assert (best(site), best(site, south)) == (id, None)


def test_every_game_is_on_one_page_and_a_new_one_pushes_none_off(site):
    ids = [table(site, "F")[0] for _ in range(14)]
    assert (shown(site), shown(site, "?page=2")) == (ids[:12], ids[12:])
    assert shown(site, "?page=9") == ids[12:]
    assert site.http.get("/watch?page=two").status_code == 422


def test_a_crowd_shares_one_list_and_still_loses_an_unlisted_game_at_once(site):
    (kept, *_), (id, south, _) = table(site, "F"), site.match()
    south.socket(id).move("F")
    assert shown(site) == [kept, id]
    south.post(f"/api/games/{id}/unlist").raise_for_status()
    assert shown(site, f"?current={id}") == [kept]
    assert best(site, current=id) == kept


def test_a_public_tournament_is_shown_while_it_is_in_play(site):
    club = Club(site, 2, private=False)
    assert club.id not in site.http.get("/watch").text
    club.start()
    assert club.id in site.http.get("/watch").text
    club.post("finish").raise_for_status()
    assert club.id not in site.http.get("/watch").text


def test_a_new_site_replays_the_computer_against_itself_which_counts_nowhere(site, monkeypatch):
    monkeypatch.delattr(type(pool), "start")  # Nobody may wait for the engine.
    (id,) = shown(site)
    assert "The computer against itself" in site.http.get("/watch").text
    assert shown(site, f"?current={id}") == [id]
    assert site.state(id)["result"]["reason"] == "few_seeds"
    assert site.http.get(f"/games/{id}/review").status_code == 200
    owners = "SELECT host_id, south_id, north_id, rated, explored FROM matches WHERE id = ?"
    assert site.sql(owners, id) == [(None, None, None, 0, 0)]
    assert Browser(site).listed("/games") == Browser(site).listed("/live/best") == []


def test_recent_games_are_replayed_in_turn_and_short_ones_only_for_want_of_better(site):
    short = finished(site, "Ff")
    assert shown(site) == [short] != shown(site, f"?current={short}")
    older, newer = finished(site), finished(site)
    turns = [shown(site, f"?current={id}") for id in ("", newer, older)]
    assert turns == [[newer], [older], [newer]]


def test_a_profile_shows_the_listed_game_that_its_member_is_playing(site):
    member = signed_up(site)
    player, path = token_of(member), f"/players/{member.name}"
    site.client().join(player.create(private=True))
    assert "data-game" not in member.get(path).text
    site.client().join(id := player.create())
    assert f'data-game="{id}"' in site.http.get(path).text
    player.post(f"/api/games/{id}/unlist").raise_for_status()
    assert id not in site.http.get(path).text


@pytest.mark.parametrize("is_any_live", [False, True])
def test_a_visitor_with_no_link_finds_no_private_match(site, is_any_live):
    member, club = signed_up(site), Club(site, 2)
    if is_any_live:
        table(site, "Ff")
    page = Updates(site.client(), "live", "me:games")
    (board,) = club.start()
    play(club.sit(board, "south"), club.sit(board, "north"), "Ff")
    player, opponent = token_of(member), site.client()
    opponent.join(id := player.create(side="south", private=True))
    play(player.socket(id), opponent.socket(id), "Ff")
    one_device = player.create(side="both")
    player.socket(one_device).move("F")
    hidden = [club.id, board["game"], id, one_device, finished(site, private=True)]
    programme.forget()

    paths = ["/", "/watch", "/watch?page=2", "/live", "/live/best", "/api/watch"]
    paths += [f"{path}?current={id}" for path in ("/live", "/live/best", "/api/watch")]
    for path in [*paths, f"/players/{member.name}"]:
        found = Browser(site).get(path).raise_for_status().text
        assert [secret for secret in hidden if secret in found] == [], path
    assert page.ask("ping") == []


def test_a_game_that_the_host_imported_for_nobody_is_not_called_the_computers(site):
    (kept,) = import_games(games_in(b'[South "Ama"]\n\n1. F f *'), None).games
    page = site.http.get(f"/games/{kept.match.id}").text
    assert "Imported game" in page
    assert "against itself" not in page
