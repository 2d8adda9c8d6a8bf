"""Where the page of a refusal leads."""

import re

import pytest

from tests.support.clients import Browser


def ways(reply):
    assert reply.status_code >= 400
    return re.findall(r'<a class="button[^"]*" href="(.*?)"', reply.text)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/nowhere", ["/"]),
        ("/games/nosuchmatch1", ["/my-games", "/"]),
        ("/my-games?cursor=x", ["/my-games", "/"]),
        ("/tournaments/nosuch", ["/tournaments", "/"]),
        ("/players/Nobody", ["/leaderboard", "/"]),
        ("/account/reset?key=1.spent", ["/account/forgotten", "/"]),
    ],
)
def test_a_link_that_fails_leads_to_the_nearest_page_that_works(site, path, expected):
    assert ways(Browser(site).get(path)) == expected


def test_a_form_that_is_refused_leads_to_its_remedy_and_back(site):
    browser = Browser(site)
    browser.headers["Referer"] = f"{site.url}/lobby"
    refused = browser.submit("/seeks/new", rules="quick", clock="7+3", rated="on")
    assert ways(refused) == ["/login?next=%2Flobby", "/lobby"]


@pytest.mark.parametrize("referrer", ["http://example.test/lobby", "{}//example.test", "http://["])
def test_back_never_leads_to_another_site(site, referrer):
    browser = Browser(site)
    browser.headers["Referer"] = referrer.format(site.url)
    assert ways(browser.submit("/games/new", clock="2+2")) == ["/my-games", "/"]
