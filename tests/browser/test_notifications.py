"""The offer of notifications and the service worker, in Chromium.

Chromium can subscribe only through Google, so its `PushManager` is given the stand-in's device.
"""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.match_page import CLASSROOM_HOST, HIDE, MARKUP, MatchPage
from tests.support.clients import Browser
from tests.support.push import PushService
from tests.support.site import eventually

OFFER = "Notify me when it's my turn"
STAND_IN = """
  window.asked = 0;
  const get = () => localStorage.permission ?? "default";
  Object.defineProperty(Notification, "permission", { get });
  Notification.requestPermission = async () => (window.asked++, (localStorage.permission = "%s"));
  PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });
"""


@pytest.fixture(scope="module")
def service():
    with PushService().running() as service:
        yield service


@pytest.fixture(scope="module")
def site(make_site, service):
    site = make_site(OWARE_PUSH_ORIGINS=service.origin).start()
    yield site
    site.stop()
    assert "Traceback" not in site.log, site.log


def with_a_device(page, site, service, answer="granted"):
    device = service.device(site)
    page.add_init_script(STAND_IN % (answer, json.dumps(device.json)))
    return device


def test_a_player_is_offered_notices_after_a_move_and_gets_one_in_a_hidden_tab(site, service, page):
    device = with_a_device(page, site, service)
    match, north = MatchPage.against_a_program(page, site, clock={"days": 3})
    expect(match.legal_pits).to_have_count(6)
    expect(match.button(OFFER)).to_be_hidden()
    match.open_with(north, "F")
    expect(match.button(OFFER)).to_be_visible()
    assert page.evaluate("asked") == 0
    match.press(OFFER)
    expect(page.get_by_text("You will be notified on this device.")).to_be_visible()
    with page.expect_response("**/api/push/subscriptions"):
        page.reload()
    expect(match.button(OFFER)).to_be_hidden()

    match.open_with(north, "a")
    page.evaluate(HIDE)
    assert device.next()["url"] == f"/games/{match.id}"


def test_a_page_says_as_soon_as_it_connects_that_it_is_in_view(site, page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    MatchPage.hosted(page, site)
    # Less than a heartbeat of the page's time goes by.
    for _ in range(3000):
        page.clock.run_for(1)
        if sent:
            break
    assert json.loads(sent[0]) == {"type": "ping", "hidden": False}


def test_the_nudge_stays_only_for_an_opponent_who_gets_no_notices(site, service, page):
    opponent = site.client()
    match = MatchPage(page, site, opponent.create(side="north", clock={"days": 3})).join()
    match.play("F")
    nudge = page.get_by_role("link", name="Tell them it's their turn")
    expect(nudge).to_be_visible()
    service.subscribe(opponent)
    page.reload()
    match.connected()
    expect(nudge).to_be_hidden()


def test_a_host_who_refuses_the_permission_is_not_asked_again(site, service, page):
    with_a_device(page, site, service, answer="denied")
    match = MatchPage.hosted(page, site)
    match.press("Notify me when they join")
    expect(page.get_by_text("Your browser blocks").first).to_be_visible()
    page.reload()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    expect(match.button("Notify me when they join")).to_be_hidden()


def test_nothing_is_offered_over_plain_http(new_site, page):
    site = new_site()
    site.environment["OWARE_PUBLIC_URL"] = url = f"http://{CLASSROOM_HOST}:{site.port}"
    site.start()
    page.goto(f"{url}/games/{site.client().create(side='north', clock={'days': 3})}")
    page.get_by_role("button", name="Join").click()
    page.locator('[data-pit="F"][data-legal]').click()
    expect(page.get_by_role("link", name="Tell them it's their turn")).to_be_visible()
    expect(page.get_by_role("button", name=OFFER)).to_be_hidden()


def test_the_worker_shows_a_notice_and_a_press_on_it_leads_to_the_board(site, service, page):
    south = site.client()
    id = south.create(side="south")
    device = service.subscribe(south)
    Browser(site).submit(f"/games/{id}/join", name=MARKUP)
    notice = device.next()

    page.goto(f"{site.url}/rules")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    (worker,) = eventually(lambda: page.evaluate("1") and page.context.service_workers)
    # The headless shell has no tray to show a notification in, and no finger to press it.
    worker.evaluate("""() => {
      registration.showNotification = async (title, rest) => (self.shown = { title, ...rest });
      clients.openWindow = async (url) => (self.led = `opened ${url}`);
      WindowClient.prototype.focus = async () => (self.led = "focused");
      self.press = () => {
        const notification = { data: shown.data, close() {} };
        return new Promise((waitUntil) => dispatchEvent(
          Object.assign(new Event("notificationclick"), { notification, waitUntil })
        )).then(() => led);
      };
    }""")
    devtools, known = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: known.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    registration = eventually(lambda: page.evaluate("1") and known)[0]["registrationId"]
    message = {"origin": site.url, "registrationId": registration, "data": json.dumps(notice)}
    devtools.send("ServiceWorker.deliverPushMessage", message)

    shown = eventually(lambda: worker.evaluate("self.shown"))
    assert (shown["title"], shown["tag"], shown["renotify"]) == (f"{MARKUP} has joined", id, True)
    assert site.http.get(shown["icon"]).headers["Content-Type"] == "image/png"
    assert worker.evaluate("press()") == f"opened /games/{id}"
    page.goto(f"{site.url}/games/{id}#1")
    assert worker.evaluate("press()") == "focused"
