"""Large imports never take every page thread."""

from games.records.importing import LARGE_BYTES, _limit_large_imports

LARGE = "FfBe".ljust(LARGE_BYTES)


def test_a_third_large_import_at_once_is_told_to_wait(site):
    def code(file):
        reply = site.http.post("/api/imports", content=file)
        return None if reply.is_success else reply.json()["code"]

    with _limit_large_imports(LARGE):
        assert code(LARGE) is None
        with _limit_large_imports(LARGE):
            assert code(LARGE) == "busy"
            assert code("FfBe") is None
        assert code(LARGE) is None
