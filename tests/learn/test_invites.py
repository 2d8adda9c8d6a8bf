"""A newcomer who goes from an invite to learn is led back to it."""

import pytest

from tests.support.clients import Browser


@pytest.mark.parametrize("path", ["/lessons", "/rules"])
def test_learning_leads_back_to_the_invite_while_it_is_open(site, path):
    host, newcomer = site.client(), Browser(site)
    host.post("/api/me", name="Auntie Efe")
    id = host.create()
    newcomer.get(f"/games/{id}")
    assert newcomer.listed(path) == [id]
    assert "Back to Auntie Efe's invite" in newcomer.get(path).text
    assert "Play a friend" not in newcomer.get(path).text
    assert Browser(site).listed(path) == []

    site.client().join(id)
    assert newcomer.listed(path) == []


def test_a_host_is_not_led_to_their_own_invite(site):
    host = Browser(site)
    host.create()
    assert "'s invite" not in host.get("/lessons").text
