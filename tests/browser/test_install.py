"""The site on a phone's home screen, in Chromium."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.clients import play, table


def test_the_manifest_names_icons_of_the_sizes_that_it_says(site, page):
    page.goto(site.url)
    manifest = site.http.get(page.get_attribute("link[rel=manifest]", "href")).json()
    icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    icons[page.get_attribute("link[rel=apple-touch-icon]", "href")] = "180x180"
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {"192x192", "512x512"} <= set(icons.values())
    for address, size in icons.items():
        assert "{}x{}".format(*Image.open(io.BytesIO(site.http.get(address).content)).size) == size


def test_the_worker_shows_the_offline_page_and_never_an_old_match(new_site, page):
    site = new_site().start()
    id, south, north = table(site)
    page.goto(f"{site.url}/rules")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto(f"{site.url}/games/{id}")
    play(south, north, "F")
    reply = page.reload()
    assert reply.from_service_worker
    assert '"moves": "F"' in reply.text()

    page.goto("about:blank")
    site.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{site.url}/games/{id}")
    expect(page.get_by_role("heading")).to_have_text("No connection")
    expect(page.locator(".card")).to_have_css("border-top-style", "solid")
    site.start()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator('[data-pit="F"]')).to_have_attribute("data-seeds", "0")
