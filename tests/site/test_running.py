"""Limits, proxies, headers and metrics."""

from games.players.credentials import NEW_GUESTS
from tests.support.clients import table
from tests.support.services import shared_by_processes

PUBLIC_URL = "https://oware.example.org"


def new_guest(site, forwarded_for):
    return site.http.post("/api/me/guest", headers={"X-Forwarded-For": forwarded_for})


def test_behind_a_trusted_proxy_each_address_has_its_own_limit(new_site):
    site = new_site(OWARE_RATE_LIMITS="on", OWARE_PUBLIC_URL=PUBLIC_URL).start()
    replies = [
        new_guest(site, f"192.0.2.{n % 250}, 203.0.113.7") for n in range(NEW_GUESTS.most + 9)
    ]
    assert all(reply.is_success for reply in replies[: NEW_GUESTS.most])
    assert replies[-1].status_code == 429
    assert "300 new guests in 10 minutes" in replies[-1].json()["message"]
    assert new_guest(site, "203.0.113.8").is_success


def test_with_no_proxy_a_forwarded_address_is_not_believed(new_site):
    site = new_site(OWARE_RATE_LIMITS="on").start()
    replies = [new_guest(site, f"192.0.2.{n % 250}") for n in range(NEW_GUESTS.most + 9)]
    assert replies[-1].status_code == 429


def test_new_tournaments_and_analyses_are_limited(new_site):
    site = new_site(OWARE_RATE_LIMITS="on").start()
    host, record = site.client(), '[Event "Game {}"]\n\n1. F f 2. B e 1-0\n\n'
    replies = [host.post("/api/tournaments", name="Club") for _ in range(35)]
    assert all(reply.is_success for reply in replies[:30])
    assert "30 new tournaments in 10 minutes" in replies[-1].json()["message"]

    file = "".join(map(record.format, range(105)))
    games = site.http.post("/api/imports", content=file, headers=host.headers).json()["games"]
    replies = [host.post(f"/api/games/{game['id']}/analysis") for game in games]
    assert replies[0].is_success
    assert "100 analyses in 10 minutes" in replies[-1].json()["message"]


def test_a_socket_may_send_a_hundred_frames_in_twenty_seconds(new_site):
    _, south, north = table(new_site(OWARE_RATE_LIMITS="on").start())
    for _ in range(100):
        south.heard()
    assert "100 messages in 20 seconds" in south.refused("move", pit="A", ply=0)["message"]
    assert north.heard() == []


def test_an_https_site_passes_djangos_deployment_check(new_site):
    site = new_site(OWARE_PUBLIC_URL=PUBLIC_URL)
    site.command("check", "--deploy", "--fail-level", "WARNING", check=True)
    page = site.start().http.get("/", headers={"X-Forwarded-Proto": "https"})
    assert "max-age" in page.headers["strict-transport-security"]
    assert "Secure" in page.headers["set-cookie"]
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]


def test_metrics_need_their_token_and_no_token_is_logged(site, new_site):
    assert site.http.get("/metrics").status_code == 404
    watched = new_site(OWARE_METRICS_TOKEN="sesame", OWARE_LOG_LEVEL="debug").start()
    id, south, _ = watched.match()
    south.socket(id).move("A")
    assert watched.client("wrong").get("/metrics").status_code == 401
    metrics = watched.client("sesame").get("/metrics").text
    assert "oware_sockets 1.0" in metrics
    assert 'oware_writes_total{result="committed"} 2.0' in metrics
    assert "POST /api/games 201" in watched.log
    assert not any(secret in watched.log for secret in ("sesame", south.token, id))


def test_processes_share_their_limits_and_count_alone_while_redis_is_away(
    new_site, postgresql, redis
):
    # The database is empty, so these two also race to migrate it.
    shared = shared_by_processes(postgresql, redis, empty=True) | {"OWARE_RATE_LIMITS": "on"}
    sites = [site.ready() for site in [new_site(**shared).launch() for _ in range(2)]]
    made = [site.client().post("/api/tournaments", name="Club") for site in sites * 16]
    assert [reply.status_code for reply in made] == [201] * 30 + [429] * 2
    assert "Try again in 10 min" in made[-1].json()["message"]
    redis.stop()
    assert sites[0].client().post("/api/tournaments", name="Club").status_code == 201
