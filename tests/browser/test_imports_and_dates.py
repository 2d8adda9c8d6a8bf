"""What scripts add to the import page and to lists."""

from playwright.sync_api import expect

EVENING_IN_NEW_YORK = 1_772_848_800_000  # 2026-03-07 02:00 UTC


def test_a_file_that_is_too_large_is_never_sent_and_an_import_is_deleted_after_asking(site, page):
    page.goto(f"{site.url}/import")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for content in (b" " * 6_000_000, b"1. F f"):
        file = {"name": "games.ogn", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("From a file").set_input_files(file)
        expect(page.get_by_role("alert")).to_have_count(0 if content.strip() else 1)
        page.get_by_role("button", name="Import the file").press("Enter")
    link = page.locator(".import__games a").get_attribute("href")
    assert len(posts) == 1

    page.goto(f"{site.url}{link}/delete")
    page.get_by_role("button", name="Delete for good").press("Enter")
    expect(page.get_by_text("The game was deleted.")).to_be_visible()
    expect(page.locator(".match-row")).to_have_count(0)


def test_an_evening_game_is_found_and_shown_under_the_viewers_own_day(site, visitor):
    id, south, _ = site.match()
    south.post("/api/me", name="Evening player")
    site.sql("UPDATE players_player SET username = name_key WHERE name = 'Evening player'")
    site.sql("UPDATE matches SET started_at = ? WHERE id = ?", EVENING_IN_NEW_YORK, id)
    page = visitor(timezone_id="America/New_York")
    page.goto(f"{site.url}/players/Evening player?since=2026-03-06&until=2026-03-06")
    expect(page.locator(".match-row time")).to_have_text("Mar 6, 2026")
