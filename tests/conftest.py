import os

import pytest
from hypothesis import settings

from tests.support import clients, services, templates
from tests.support.site import Site, eventually

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A folder that all of this run's processes share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def make_site(tmp_path_factory, run_folder):
    """Makes servers, not yet started, from `oware serve` arguments and environment variables.

    One with its own `PYTHONPATH` is another install, so it does all the work of a first start.
    """
    first = templates.made_once(run_folder / "first-start", templates.start_for_the_first_time)

    def make(*arguments, **environment):
        folder = tmp_path_factory.mktemp("site")
        if environment.keys() & {"PYTHONPATH", "program"}:
            return Site(folder, *arguments, **environment)
        return templates.PreparedSite(first / "data", folder, *arguments, **environment)

    return make


@pytest.fixture(scope="session")
def site(make_site):
    """One server that the tests share. A test that stops or alters a server uses `new_site`."""
    site = make_site().start()
    yield site
    site.stop()
    assert "Traceback" not in site.log, site.log


@pytest.fixture
def new_site(make_site):
    """Like `make_site`, for servers that end with the test."""
    made = []

    def make(*arguments, **environment):
        made.append(make_site(*arguments, **environment))
        return made[-1]

    yield make
    for site in made:
        site.kill()


@pytest.fixture(scope="session")
def postgresql(run_folder):
    if not services.INITDB:
        pytest.skip("PostgreSQL is not installed")
    template = templates.made_once(run_folder / "postgresql", templates.migrate_a_cluster)
    with services.PostgreSQL(template / "cluster") as server:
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
