"""Text that SQLite would store and PostgreSQL would not."""

from tests.support.members import signed_up


def test_odd_text_never_reaches_postgresql(new_site, postgresql):
    site = new_site(DATABASE_URL=postgresql.new_database()).start()
    with_nul = site.http.get("/api/me", headers={"Cookie": r'sessionid="abcdefgh\000"'})
    # This letter becomes two when it is normalised.
    growing = signed_up(site).submit("/account/tokens", label="\u0958" * 60)
    assert (with_nul.status_code, growing.status_code) == (401, 200)
    assert "at most 60 characters" in growing.text
