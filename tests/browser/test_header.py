"""The bar at the top of every page."""

import pytest
from playwright.sync_api import expect

LINKS = {
    "en": ["Play", "Watch", "Learn", "My games"],
    "fr": ["Jouer", "Regarder", "Leçons", "Mes parties"],
}


@pytest.mark.parametrize("language", LINKS)
def test_the_navigation_is_one_row_at_any_width(site, visitor, language):
    page = visitor(locale=language)
    page.goto(f"{site.url}/rules")
    header = page.get_by_role("banner")
    expect(header.get_by_role("navigation").get_by_role("link")).to_have_text(LINKS[language])
    for width in (320, 360, 640, 705, 1440):
        page.set_viewport_size({"width": width, "height": 900})
        assert header.bounding_box()["height"] <= 48
        assert page.evaluate("document.documentElement.scrollWidth") == width
        for link in header.get_by_role("link").all():
            expect(link).to_be_in_viewport(ratio=0.99)


def test_the_logo_stays_put_from_page_to_page(site, visitor):
    page = visitor(viewport={"width": 1920, "height": 1080})
    places = []
    for path in ("/", "/rules", f"/games/{site.match()[0]}"):
        page.goto(site.url + path)
        places.append(page.locator(".header__logo").bounding_box())
    assert places == [places[0]] * 3
