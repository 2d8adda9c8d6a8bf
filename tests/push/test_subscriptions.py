"""Who may ask for notices, where they may be sent, and how long a subscription lasts."""

import io
import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

from games.push.origins import is_allowed
from tests.support.clients import Browser
from tests.support.members import PASSWORD, log_in, new_name, signed_up
from tests.support.push import ask_for_notices, encoded


def is_kept(site, device):
    return bool(site.sql("SELECT 1 FROM push_subscription WHERE endpoint = ?", device.endpoint))


def have_a_friend_join(browser):
    browser.site.client().join(browser.create())


@pytest.mark.parametrize(
    ("endpoint", "is_accepted"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://fcm.googleapis.com:443/wp/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2bb%3d", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://storage.googleapis.com/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org/.push.apple.com", False),
        ("https://example.org#.push.apple.com", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
        ("https://127.0.0.1/a", False),
        ("", False),
    ],
)
def test_by_default_only_the_browsers_own_services_are_allowed(endpoint, is_accepted):
    assert is_allowed(endpoint) is is_accepted


def test_a_bad_subscription_is_refused(site, service):
    guest, good = site.guest(), service.device(site).json
    for fault in (
        {"endpoint": "http://127.0.0.1:1/push"},
        {"endpoint": good["endpoint"] + "a" * 2000},
        {"keys": good["keys"] | {"p256dh": encoded(b"\4" + bytes(64))}},
        {"keys": good["keys"] | {"auth": "short"}},
        {"keys": good["keys"] | {"auth": "é" * 22}},
        {"keys": {}},
    ):
        assert ask_for_notices(guest, good | fault).status_code == 422, fault
    assert ask_for_notices(site.client(), good).status_code == 401
    assert ask_for_notices(guest, good).status_code == 201


def test_a_player_keeps_their_ten_newest_subscriptions(site, service):
    guest = site.guest()
    devices = [service.subscribe(guest) for _ in range(11)]
    ask_for_notices(guest, devices[-1].json).raise_for_status()
    assert [is_kept(site, device) for device in devices] == [False] + [True] * 10


def test_a_device_serves_only_the_last_player_who_asked(site, service, settle):
    first, second = site.guest(), site.guest()
    device = service.subscribe(first)
    ask_for_notices(second, device.json).raise_for_status()
    games = [host.create() for host in (first, second)]
    for id in games:
        site.client().join(id)
    settle()
    assert (device.next()["tag"], len(device.requests)) == (games[1], 1)


def test_not_you_and_logging_out_end_that_browsers_subscription_alone(site, service):
    guest, member = Browser(site), signed_up(site)
    guest.create()
    log_in(elsewhere := Browser(site), member.name)
    devices = [service.subscribe(browser) for browser in (guest, member, elsewhere)]
    guest.submit("/logout")
    member.submit("/logout")
    assert [is_kept(site, device) for device in devices] == [False, False, True]


def test_a_subscription_survives_signing_up_and_a_new_password(site, service):
    browser = Browser(site)
    browser.create()
    device = service.subscribe(browser)
    signed_up(site, browser=browser)
    new = "forty-eight seeds in all"
    reply = browser.submit("/account/password", password=PASSWORD, new_password=new)
    assert reply.url.path == "/account"
    have_a_friend_join(browser)
    assert device.next()["title"].endswith("has joined")
    browser.submit("/logout")
    assert not is_kept(site, device)


def test_a_login_that_ends_with_the_browser_gets_no_notices(site, service, settle):
    member, guest = signed_up(site), Browser(site)
    guest.create()
    devices = [service.subscribe(browser) for browser in (member, guest)]
    log_in(member, member.name, temporary="on")
    signed_up(site, new_name(), guest, temporary="on")
    for browser in (member, guest):
        assert ask_for_notices(browser, service.device(site).json).status_code == 403
        assert "data-push-offer" not in browser.get(f"/games/{browser.create()}").text
        have_a_friend_join(browser)
    settle()
    assert [device.requests for device in devices] == [[], []]


def test_a_subscription_is_in_the_download_and_goes_with_the_account(site, service):
    member = signed_up(site)
    log_in(elsewhere := Browser(site), member.name)
    device = service.subscribe(elsewhere)
    archive = ZipFile(io.BytesIO(member.get("/account/data.zip").content))
    assert json.loads(archive.read("notifications.jsonl"))["endpoint"] == device.endpoint
    member.submit("/account/delete", password=PASSWORD)
    assert not is_kept(site, device)


def test_the_site_loads_without_pywebpush():
    script = "import sys, oware_site.asgi, oware_site.urls; sys.exit('pywebpush' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
