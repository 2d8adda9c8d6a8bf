"""Short codes for invites."""

import re

from tests.support.clients import Browser


def invite(site, **terms):
    host = site.client()
    id = host.create(**terms)
    return host, id, host.post(f"/api/games/{id}/code").raise_for_status().json()["code"]


def test_a_code_opens_its_invite_however_it_is_typed(site):
    _, id, code = invite(site)
    assert re.fullmatch(r"[^0O1IL5S2Z8B]{6}", code)
    for typed in (code, f" {code[:3].lower()} {code[3:]} ", f"{code[:3]}-{code[3:]}"):
        assert Browser(site).submit("/code", code=typed).url.path == f"/games/{id}"
    assert site.state(id)["status"] == "waiting"


def test_a_wrong_code_is_handed_back_as_text(site):
    browser = Browser(site)
    for typed in ("", "\0", "ß" * 5000, '"><b>'):
        reply = browser.submit("/code", code=typed)
        assert reply.status_code == 404
        assert "wrong or has expired" in reply.text
    assert 'value="&quot;&gt;&lt;b&gt;"' in reply.text


def test_a_code_is_renewed_by_asking_and_gone_once_it_expires(site):
    host, id, code = invite(site)
    age = "UPDATE codes_shortcode SET expires_at = datetime(expires_at, ?) WHERE code = ?"
    site.sql(age, "-6 minutes", code)
    assert host.post(f"/api/games/{id}/code").json()["code"] == code
    site.sql(age, "-6 minutes", code)
    assert Browser(site).submit("/code", code=code).status_code == 200
    site.sql(age, "-4 minutes", code)
    assert Browser(site).submit("/code", code=code).status_code == 404
    assert host.post(f"/api/games/{id}/code").json()["code"] != code


def test_only_the_host_or_a_player_of_a_waiting_invite_gets_a_code(site):
    host, id, code = invite(site, side="none")
    player, other, path = site.client(), site.client(), f"/api/games/{id}/code"
    other.create()
    assert [client.post(path).status_code for client in (site.client(), other)] == [403, 403]
    player.join(id)
    assert player.post(path).json()["code"] == code
    other.join(id)
    assert host.post(path).json()["code"] == "not_waiting"


def test_a_class_may_mistype_but_a_guesser_is_refused_even_a_right_code(site, rate_limits):
    _, _, code = invite(site)
    browser = Browser(site)

    def status(typed):
        return browser.submit("/code", code=typed).status_code

    assert {status("AAAAAA") for _ in range(40 * 5)} == {404}
    assert status(code) == 200
    assert 429 in (status("AAAAAA") for _ in range(120))
    # The window slides, and may let a last guess through just as it turns.
    assert any(status("AAAAAA") == status(code) == 429 for _ in range(5))
