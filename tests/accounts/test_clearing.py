"""What the server deletes by itself, and what it must keep."""

from tests.support.clients import Browser
from tests.support.members import signed_up, who
from tests.support.site import eventually
from tests.support.studies import Studying
from tests.support.tournaments import Club

DAY = 24 * 60 * 60 * 1000


def call(browser, path, **body):
    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
    return browser.post(path, json=body, headers=headers).raise_for_status()


def guest(site, name):
    browser = Browser(site)
    browser.get("/")
    call(browser, "/api/me", name=name)
    return browser


def end(site, id, days_ago):
    changes = "status = 'aborted', deadline = NULL, started_at = started_at - ?"
    site.sql(f"UPDATE matches SET {changes} WHERE id = ?", days_ago * DAY, id)


def test_old_invites_and_unseen_guests_who_own_nothing_are_cleared_out(new_site):
    site = new_site().start()
    gone, returning = guest(site, "Gone"), guest(site, "Returning")
    old, recent, (joined, *_) = gone.create(), guest(site, "Inviter").create(), site.match()
    guest(site, "Seated").create(side="both")
    call(guest(site, "Host"), "/api/tournaments", name="Club")
    call(guest(site, "Entrant"), f"/api/tournaments/{Club(site, 0).id}/join")
    Studying(guest(site, "Student")).save(["F"])
    site.client().post("/api/me", name="Program").raise_for_status()
    signed_up(site, "Member")
    for name in ("Blocker", "Blocked", "Talker"):
        guest(site, name)
    site.stop()

    ids = dict(site.sql("SELECT name, id FROM players_player"))
    block = "INSERT INTO lobby_block (player_id, blocked_id) VALUES (?, ?)"
    site.sql(block, ids["Blocker"], ids["Blocked"])
    line = f"ChatLine.objects.create(match_id={joined!r}, author_id={ids['Talker']}, text='Hi')"
    site.command("shell", "-c", line, check=True)
    for id, days_ago in ((old, 61), (recent, 59), (joined, 61)):
        end(site, id, days_ago)
    site.sql("UPDATE players_player SET created_at = '2020-01-01', last_login = '2020-01-01'")
    site.sql(
        "UPDATE players_session"
        " SET expire_date = datetime(expire_date, iif(player_id = ?, '-89 days', '-91 days'))",
        ids["Returning"],
    )

    site.start()
    eventually(lambda: not site.sql("SELECT 1 FROM players_player WHERE name = 'Gone'"))
    assert {name for (name,) in site.sql("SELECT name FROM players_player")} == set(ids) - {"Gone"}
    assert (who(gone), who(returning)) == (None, "Returning")
    statuses = [site.http.get(f"/games/{id}").status_code for id in (old, recent, joined)]
    assert statuses == [404, 200, 200]
    assert site.sql("SELECT author_id FROM live_chatline") == [(ids["Talker"],)]
