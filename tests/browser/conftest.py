"""Chromium, and visitors who each have a browser of their own."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.match_page import CLASSROOM_HOST, PHONE
from tests.support.clients import table

# The headless shell is the same engine without the browser's own windows, at half the cost.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Pages are laid out, animated and pressed as ever, but with no memory for pixels the wood is
    # never painted, which was a third of the work. Take this out to make a screenshot.
    "--force-gpu-mem-available-mb=0",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1",
]
HARMLESS = (
    "WebSocket connection to",  # Each attempt to restore a connection that a test has cut.
    "Failed to load resource: net::ERR_",  # A request that such a cut caught on its way.
    "An unknown error occurred when fetching the script.",  # The service worker's, likewise.
)
RACES = {
    "healthz": 503,  # An offline page asks before a restarted server's first heartbeat.
    "analysis": 409,  # A scorer takes back the ending while the story is being fetched.
    "code": 409,  # A tournament ends while its wall is asking for a code.
    "values": 503,  # The computer is still starting, and the page asks again.
}
"""Requests that a page makes by itself, and the refusal that bad timing can bring."""

AIMED_CLICKS = """addEventListener("click", (event) => {
  if (event.detail === 1) Object.defineProperty(event, "detail", { value: 0 });
}, true)"""
"""Playwright waits for a control's guard to end, but news can start it again just before the click,
which a person would then repeat. This lets a mouse's single click through, as a key's is. A page
with a touchscreen, where the guard is tested, goes without."""

TIMEOUT_MS = 60_000
"""Long enough for the analysis of a game, on a machine that is running other tests."""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site(server):
    """A browser needs a port."""
    return server


# Not for the whole run: Playwright keeps an event loop running in this thread, and while it
# does, no other test can use Django's ORM or asyncio.run.
@pytest.fixture(scope="package")
def browser():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as browser,
    ):
        yield browser


@pytest.fixture
def visitor(browser):
    """Makes a page with cookies of its own. Any error in its console fails the test.

    A test that means a request to be refused gives that status as `refusal`.
    """
    contexts, errors = [], []

    def note(message, refusal):
        is_expected = message.text.startswith(HARMLESS) or f"status of {refusal} " in message.text
        route = message.location["url"].rpartition("/")[2]
        lost_a_race = f"status of {RACES.get(route)} " in message.text
        if message.type == "error" and not is_expected and not lost_a_race:
            errors.append(message.text)

    def make(refusal=None, **options):
        context = browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce", **options})
        context.set_default_timeout(TIMEOUT_MS)
        if not options.get("has_touch"):
            context.add_init_script(AIMED_CLICKS)
        context.on("console", lambda message: note(message, refusal))
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(visitor):
    return visitor()


@pytest.fixture(scope="module")
def warm_computer(site):
    """On a new site, the first search waits for the compiler."""
    # The computer keeps quiet about positions in play, which other files' tests have left behind.
    left = "status = 'playing' AND origin IN ('friend', 'seek')"
    site.sql(f"UPDATE matches SET status = 'aborted', deadline = NULL WHERE {left}")
    id, south, _ = table(site, "A")
    south.send("resign")
    south.next("state", status="finished")
    for _ in range(30):
        if site.http.post(f"/api/games/{id}/values", json={}).is_success:
            return
    pytest.fail("The computer never answered")
