"""Large imports never take every page thread."""

from concurrent.futures import ThreadPoolExecutor


def test_a_third_large_import_at_once_is_told_to_wait(site):
    file = "".join(f'[Round "{number}"]\n1. F f 2. B e 3. B c\n' * 2 for number in range(2400))
    file += " " * 200_000
    with ThreadPoolExecutor(5) as pool:
        replies = list(pool.map(lambda _: site.http.post("/api/imports", content=file), range(5)))
    assert {reply.json().get("code") for reply in replies} == {None, "busy"}
    assert site.http.post("/api/imports", content="FfBe").is_success
