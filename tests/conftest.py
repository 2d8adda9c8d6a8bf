import os

import pytest
from hypothesis import settings

from tests.support import clients, services
from tests.support.site import Site, eventually

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One server that the tests share. A test that stops or alters a server uses `new_site`."""
    site = Site(tmp_path_factory.mktemp("site")).start()
    yield site
    site.stop()
    assert "Traceback" not in site.log, site.log


@pytest.fixture
def new_site(tmp_path_factory):
    """Makes servers, not yet started, from `oware serve` arguments and environment variables."""
    made = []

    def make(*arguments, **environment):
        made.append(Site(tmp_path_factory.mktemp("site"), *arguments, **environment))
        return made[-1]

    yield make
    for site in made:
        site.kill()


@pytest.fixture(scope="session")
def postgresql():
    if not services.INITDB:
        pytest.skip("PostgreSQL is not installed")
    with services.PostgreSQL() as server:
        yield server


@pytest.fixture
def redis():
    if not services.REDIS_SERVER:
        pytest.skip("Redis is not installed")
    with services.Redis() as server:
        yield server


@pytest.fixture
def two_processes(new_site, postgresql, redis):
    """One new site, served by two processes that start together."""
    shared = services.shared_by_processes(postgresql, redis)
    launched = [new_site(**shared).launch() for _ in range(2)]
    for site in launched:
        site.ready()
    eventually(lambda: redis.listeners() == 2)
    return launched


@pytest.fixture(autouse=True)
def _close_sockets():
    yield
    while clients.open_sockets:
        clients.open_sockets.pop().close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip fails: {report.longrepr}"
    return report
