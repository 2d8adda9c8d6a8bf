"""The match page in Chromium, on a slow phone with a poor connection."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.servers import product
from benchmarks.table import Row, at_least, noted, under
from tests.browser.conftest import CHROMIUM
from tests.support.clients import table
from tests.support.network import SlowLink
from tests.support.site import Site

ROUND_TRIP_MS = 400
POOR_CONNECTION = {
    "offline": False,
    "latency": ROUND_TRIP_MS,
    "downloadThroughput": 400_000 / 8,
    "uploadThroughput": 400_000 / 8,
}
CPU_SLOWDOWN = 4
ROUNDS = 3
SCREEN_RATE = 60
FRAME_CATEGORIES = ["disabled-by-default-devtools.timeline.frame", "blink.user_timing"]
SHORT_GAME = "DfCeCdFcBbEbDaF"
LAP_OF_25 = "25-1-1-1-1-1-3-3-3-3-3-3-0-0-S"

JOIN = ".match__invite .button--primary"
# The page notes the moment itself, so that none of Playwright's own delay is counted.
NOTE_WHEN_SHOWN = """
window.whenShown = (selector) => new Promise(function look(resolve) {
  const isPainted = performance.getEntriesByName("first-contentful-paint").length;
  if (isPainted && document.querySelector(selector)) resolve(performance.now());
  else requestAnimationFrame(() => look(resolve));
});
"""
# Just after Join, the pits under the finger ignore it for half a second, in case of a second tap.
PLAYABLE = "[data-legal]:not([style*=pointer-events])"
ALL_PLAYABLE = "#board:has([data-legal]):not(:has([data-legal][style*=pointer-events]))"
NOTE_PRESS = "addEventListener('click', () => (sessionStorage.pressedAt = Date.now()), true)"
SINCE_PRESS = (
    "async (shown) => performance.timeOrigin + (await window[shown]) - sessionStorage.pressedAt"
)
IS_STILL = "() => !document.querySelector('#board').getAnimations({subtree: true}).length"
WATCH_SOWING = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const isFlying = () => document.querySelector(".seed--flying");
  await frame();
  const tappedAt = performance.now();
  document.querySelector("[data-pit=A]").click();
  let frames = 1;
  for (await frame(); !isFlying(); await frame()) frames++;
  const wait = performance.now() - tappedAt;
  const times = [await frame()];
  performance.mark("off");
  while (isFlying()) times.push(await frame());
  performance.mark("landed");
  return [frames, wait, 1000 * (times.length - 1) / (times[times.length - 1] - times[0])];
}"""


@asynccontextmanager
async def _chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        flags = ["--disable-background-networking", "--no-proxy-server"]
        yield await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@asynccontextmanager
async def _phone(browser: Browser, site: Site) -> AsyncIterator[Page]:
    """With an empty cache, and no service worker, whose requests would escape the throttle."""
    async with await browser.new_context(
        base_url=site.url, viewport={"width": 360, "height": 740}, service_workers="block"
    ) as context:
        await context.add_init_script(NOTE_WHEN_SHOWN)
        yield await context.new_page()


async def _throttle(page: Page) -> None:
    session = await page.context.new_cdp_session(page)
    await session.send("Network.enable")
    await session.send("Network.emulateNetworkConditions", POOR_CONNECTION)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})


async def _seat(page: Page, site: Site, **terms: object) -> str:
    """Joins a new match as South, without loading any of its files. Gives the match's path."""
    path = f"/games/{site.client().create(side='north', **terms)}"
    await _join(page, path)
    return path


async def _join(page: Page, path: str) -> None:
    await page.request.get(path)
    cookies = {cookie["name"]: cookie["value"] for cookie in await page.context.cookies()}
    await page.request.post(f"{path}/join", form={"csrfmiddlewaretoken": cookies["csrftoken"]})


async def _seconds_to(page: Page, path: str, selector: str) -> float:
    await page.goto("about:blank")
    await page.add_init_script(f"window.shownAt = whenShown({selector!r})")
    await page.goto(path)
    return float(await page.evaluate("shownAt")) / 1000


async def _seconds_from_join(page: Page) -> list[float]:
    """Join is pressed once the invite has loaded, as by someone who has read it."""
    await page.add_init_script(f"window.wholeAt = whenShown({ALL_PLAYABLE!r})")
    await page.add_init_script(f"window.playableAt = whenShown({PLAYABLE!r})")
    await page.evaluate(NOTE_PRESS)
    async with page.expect_navigation():
        await page.click(JOIN)
    return [await page.evaluate(SINCE_PRESS, shown) / 1000 for shown in ("playableAt", "wholeAt")]


async def phone_loading(oware: Path) -> AsyncIterator[Row]:
    invite, joined, cold, warm = [], [], [], []
    with product(oware) as site:
        async with _chromium() as browser:
            for _ in range(ROUNDS):
                async with _phone(browser, site) as page:
                    await _throttle(page)
                    path = f"/games/{site.client().create(side='north')}"
                    invite.append(await _seconds_to(page, path, JOIN))
                    joined.append(await _seconds_from_join(page))
                async with _phone(browser, site) as page:
                    path = await _seat(page, site)
                    await _throttle(page)
                    cold.append(await _seconds_to(page, path, PLAYABLE))
                    warm.append(await _seconds_to(page, path, PLAYABLE))
    yield under("slow phone: an invite is ready to join, cold cache", median(invite), 3, "s")
    playable, whole = map(median, zip(*joined, strict=True))
    yield under("slow phone: from Join to a playable board", playable, 1, "s")
    yield noted("milliseconds until the pits under the finger take a tap too", 1000 * whole)
    yield under("slow phone: the board is playable, cold cache", median(cold), 2.5, "s")
    yield under("the same, warm cache", median(warm), 2, "s")


async def phone_sowing(oware: Path) -> AsyncIterator[Row]:
    rounds = []
    # Chromium's throttle does not delay a socket's frames.
    with product(oware) as site, SlowLink(site.port, delay=ROUND_TRIP_MS / 2000) as link:
        async with _chromium() as browser:
            for _ in range(ROUNDS):
                async with _phone(browser, site) as page:
                    path = await _seat(page, site, fen=LAP_OF_25)
                    await page.goto(f"http://127.0.0.1:{link.port}{path}")
                    await page.wait_for_selector(".seat__presence:visible")
                    await page.wait_for_selector("[data-guarded]", state="detached")
                    await _throttle(page)
                    await browser.start_tracing(page=page, categories=FRAME_CATEGORIES)
                    figures = await page.evaluate(WATCH_SOWING)
                    rounds.append([*figures, _drawn_a_second(await browser.stop_tracing())])
    frames, wait, scripted, drawn = map(median, zip(*rounds, strict=True))
    what = "slow phone: from a tap to one's own seeds moving"
    yield Row(what, f"frame {frames}, after {wait:.0f} ms", "the next frame", frames == 1, wait)
    yield at_least("slow phone: frames drawn a second over a lap of 25", drawn, SCREEN_RATE)
    yield noted("of those, the frames in which scripts run too", scripted)


def _drawn_a_second(trace: bytes) -> float:
    """Seeds fly on the compositor's thread, which goes on drawing while a script is busy."""
    events = json.loads(trace)["traceEvents"]
    marks = {event["name"]: event["ts"] for event in events if event["name"] in ("off", "landed")}
    in_flight = [event for event in events if marks["off"] < event["ts"] < marks["landed"]]
    drawn = {event["args"]["frameSeqId"] for event in in_flight if event["name"] == "DrawFrame"}
    return float(SCREEN_RATE * len(drawn) / (max(drawn) - min(drawn) + 1))


async def click_to_screen(oware: Path) -> AsyncIterator[Row]:
    delays = []
    with product(oware) as site:
        async with (
            _chromium() as browser,
            _phone(browser, site) as south,
            _phone(browser, site) as north,
        ):
            await south.goto("/play/friend")
            await south.check("[name=side][value=south]", force=True)
            await south.click("main .button--primary")
            await south.wait_for_selector("#link")
            await _join(north, south.url)
            await north.goto(south.url)
            await north.wait_for_selector(".seat__presence:visible")
            for ply, pit in enumerate(SHORT_GAME):
                mover, opponent = (north, south) if ply % 2 else (south, north)
                delays.append(await _milliseconds_across(mover, opponent, pit))
    yield under("from a click to seeds flying on the opponent's screen", median(delays), 100, "ms")


async def _milliseconds_across(mover: Page, opponent: Page, pit: str) -> float:
    for page in (mover, opponent):
        await page.wait_for_function(IS_STILL)
    await opponent.evaluate("() => { window.seenAt = whenShown('.seed--flying').then(Date.now) }")
    button = mover.locator(f"[data-pit={pit}][data-legal]")
    clicked_at = await button.evaluate("(pit) => [Date.now(), pit.click()][0]")
    return float(await opponent.evaluate("seenAt") - clicked_at)


async def page_weight(oware: Path) -> AsyncIterator[Row]:
    with product(oware) as site:
        async with _chromium() as browser:
            async with _phone(browser, site) as page:
                yield await _weigh("a live match page", page, await _seat(page, site))
            async with _phone(browser, site) as page:
                id, *sockets = table(site, SHORT_GAME)
                for socket in sockets:
                    socket.close()
                yield await _weigh("a finished match page", page, f"/games/{id}")


async def _weigh(what: str, page: Page, path: str) -> Row:
    await page.goto(path, wait_until="networkidle")
    sizes = await page.evaluate(
        "performance.getEntries().flatMap((entry) => entry.encodedBodySize ?? [])"
    )
    return under(f"{what}, compressed ({len(sizes)} requests)", sum(sizes) / 1000, 100, "KB")


BENCHMARKS = [phone_loading, phone_sowing, click_to_screen, page_weight]
