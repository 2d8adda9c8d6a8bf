"""Groups of writes that name the same matches never deadlock on PostgreSQL."""

CROSSING = """
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from msgspec.structs import replace
from games.live import store

matches = [store.load(id) for id in {ids}]

def commit_often(mover):
    writes = [
        (match, replace(match, board_version=match.version if place == mover else -1))
        for place, match in enumerate(matches)
    ]
    return all(store._commit(writes, monotonic() + 60) == ["committed"] * 2 for _ in range(200))

print("committed:", list(ThreadPoolExecutor(2).map(commit_often, (0, 1))))
"""


def test_a_move_and_another_write_that_cross(new_site, postgresql):
    site = new_site(DATABASE_URL=postgresql.new_database()).start()
    ids = [site.match()[0] for _ in range(2)]
    done = site.command("shell", input=CROSSING.format(ids=ids))
    assert "committed: [True, True]" in done.stdout, done.stderr
