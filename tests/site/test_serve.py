"""`oware serve`, as a host runs it."""

import os
import re
import stat
import sys

import psutil
import pytest

from tests.support.clients import Browser, play, table
from tests.support.site import eventually

# The lines of cloudflared's cmd/cloudflared/tunnel/quick_tunnel.go that hold an address,
# and the line of its connection/observer.go that says that the address works.
STAND_IN = """\
import os, pathlib, sys, time
assert "TUNNEL_NAME" not in os.environ
pathlib.Path("arguments").write_text(" ".join(sys.argv[1:]))
for line in {lines!r}:
    print("2027-01-01T10:00:00Z", line, file=sys.stderr, flush=True)
time.sleep({seconds})
"""
TERMS = "INF ... Terms of Use (https://www.cloudflare.com/website-terms/), and ..."
TUNNEL = [
    TERMS,
    "INF Requesting new quick Tunnel on trycloudflare.com...",
    "INF +------------------------------------------------------+",
    "INF |  Your quick Tunnel has been created! Visit it at:    |",
    "INF |  https://four-plain-test-words.trycloudflare.com     |",
    "INF +------------------------------------------------------+",
]
CONNECTED = "INF Registered tunnel connection connIndex=0 location=lhr01 protocol=http2"


def with_cloudflared(folder, lines, seconds):
    program = folder / "cloudflared"
    program.write_text(f"#!{sys.executable}\n" + STAND_IN.format(lines=lines, seconds=seconds))
    program.chmod(0o755)
    return str(folder)


def invite_page(site):
    return Browser(site).submit("/games/new").text


def test_a_link_that_works_only_here_says_so(site):
    assert "make lan" in invite_page(site)
    assert "make share" in invite_page(site)


def test_serving_the_network_gives_links_that_phones_can_open(new_site):
    site = new_site("--host", "0.0.0.0").start()
    page = invite_page(site)
    # A machine with no network has no such address to give.
    if printed := re.search(r"Others can open (\S+)", site.log):
        assert f"{printed[1]}/games/" in page
        assert "█" in site.log
    assert ("make lan" in page) == (printed is None)


def test_sharing_takes_the_tunnels_address_and_ends_the_tunnel(new_site, tmp_path):
    path = with_cloudflared(tmp_path, [*TUNNEL, CONNECTED], 600)
    site = new_site("--share", PATH=path, TUNNEL_NAME="the-hosts-own").start()
    public = "https://four-plain-test-words.trycloudflare.com"
    options = f"--protocol http2 --config {os.devnull} --url {site.url}"
    assert (site.folder / "arguments").read_text().endswith(options)
    assert f"Others can open {public}" in site.log
    assert site.http.post("/api/games").json()["url"].startswith(f"{public}/games/")
    assert site.http.get("/", headers={"Host": public.removeprefix("https://")}).is_success
    tunnels = psutil.Process(site.process.pid).children()
    site.stop()
    eventually(lambda: not any(is_alive(tunnel) for tunnel in tunnels))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_sharing_without_cloudflared_says_how_to_get_it(new_site, tmp_path):
    assert "brew install cloudflared" in new_site("--share", PATH=str(tmp_path)).refusal_to_start()


def test_a_tunnel_that_fails_is_reported_in_its_own_words(new_site, tmp_path):
    failure = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF'
    site = new_site("--share", PATH=with_cloudflared(tmp_path, [TERMS, failure], 0))
    assert failure in site.refusal_to_start()


def test_a_tunnel_that_never_connects_gives_out_no_address(new_site, tmp_path):
    failure = "ERR Unable to establish connection with Cloudflare edge"
    site = new_site("--share", PATH=with_cloudflared(tmp_path, [*TUNNEL, *[failure] * 3], 0))
    refusal = site.refusal_to_start()
    assert "a firewall may block port 7844" in refusal
    assert failure in refusal
    assert "four-plain-test-words" not in refusal


def test_a_second_server_on_one_data_folder_refuses_to_start(site, new_site):
    second = new_site("--data-dir", str(site.folder / "data"))
    assert "Another server is already using" in second.refusal_to_start()


def test_a_port_in_use_is_explained(site, new_site):
    second = new_site()
    second.port = site.port
    assert "--port" in second.refusal_to_start()


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({"OWARE_PUBLIC_URL": "oware.example.org"}, "scheme and a host"),
        ({"OWARE_CHAT": "maybe"}, "on or phrases or off"),
        ({"OWARE_TRUSTED_PROXIES": "nginx"}, "OWARE_TRUSTED_PROXIES"),
        ({"EMAIL_URL": "smtp://ama:secret@mail.example.org:port"}, "Write it like smtp+tls"),
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "cannot share SQLite"),
    ],
)
def test_a_set_up_that_cannot_work_is_refused_with_its_remedy(new_site, environment, words):
    assert words in new_site(**environment).refusal_to_start()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_the_host_can_read_the_key_and_the_database(site):
    for name in ("secret_key", "oware.sqlite3"):
        assert stat.S_IMODE((site.folder / "data" / name).stat().st_mode) == 0o600


def test_an_unknown_host_name_is_refused(site):
    reply = site.http.get("/", headers={"Host": "evil.example"})
    assert reply.status_code == 400
    assert "--public-url" in reply.text


def test_scripts_are_compressed_and_kept_for_ever(site):
    script = re.search(r'type="module" src="(.*?)"', Browser(site).get("/").text)[1]
    reply = site.http.get(script)
    assert reply.headers["content-encoding"] == "gzip"
    assert "immutable" in reply.headers["cache-control"]


def test_the_development_server_plays_games_too(new_site):
    site = new_site()
    site.command("migrate", check=True)
    site.launch(("runserver", "--noreload"))
    eventually(lambda: psutil.Process(site.process.pid).net_connections("tcp"))
    _, south, north = table(site, clock={"initial": 1})
    play(south, north, "Ff")
    assert north.next("state")["result"]["reason"] == "timeout"
