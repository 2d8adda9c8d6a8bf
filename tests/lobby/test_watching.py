"""The choice of a game to watch."""

from tests.support.clients import table


def test_watch_takes_the_best_rated_public_game_and_leaves_it_when_it_stalls_or_ends(site):
    def best(**query):
        return site.client().get("/api/watch", **query).json()["game"]

    def rated_at(rating, **terms):
        id, south, _ = table(site, "Ff", **terms)
        site.sql(
            """INSERT INTO ratings (player_id, rules, rating, deviation, volatility, changed_at,
               provisional_from, public_matches)
               SELECT south_id, rules, ?, 50, 0.06, moved_at, 0, 0 FROM matches WHERE id = ?""",
            rating,
            id,
        )
        return id, south

    (strongest, south), (second, _) = rated_at(2900), rated_at(2800)
    third, _ = rated_at(2700)
    rated_at(3000, private=True)
    assert site.http.get("/watch").headers["Location"] == f"/games/{strongest}?watch=1"
    assert best(current=second) == second
    site.sql("UPDATE matches SET moved_at = moved_at - 121000 WHERE id = ?", second)
    assert best(current=second) == strongest
    south.send("resign")
    south.next("state", status="finished")
    assert best(current=strongest) == best(current="\0") == third
    site.sql("DELETE FROM ratings WHERE rating >= 2700 AND deviation = 50")
