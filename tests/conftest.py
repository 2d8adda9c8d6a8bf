import gc
import os

import hypothesis
import pytest
from django.conf import settings
from django.test import override_settings

from games.core.rate_limits import _local as limiter
from tests.support import clients, services, templates
from tests.support.in_process import InProcessSite
from tests.support.site import Site, eventually

# Files that are long, or that mostly wait, start early, so that others fill their pauses. The
# browser's stay together, since a process keeps its Chromium only from one of them to the next.
FIRST = [
    "tests/other_browsers/",
    "tests/live/test_processes.py",
    "tests/live/test_outages.py",
    "tests/live/test_faults.py",
    "tests/browser/test_poor_link.py",
    "tests/browser/",
    "tests/computer/",
    "tests/site/",
    "tests/tournaments/",
    "tests/live/",
    "tests/lobby/",
    "tests/",
]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A folder that all of this run's processes share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def template(run_folder):
    """The data folder of a site that has started once."""
    folder = templates.made_once(run_folder / "first-start", templates.start_for_the_first_time)
    return folder / "data"


@pytest.fixture(scope="session")
def django_db_setup(template):
    """In place of pytest-django's, which would migrate a database for each process."""
    templates.link_folders(template, settings.DATA_DIR)
    templates.restore_database(template, settings.DATA_DIR)


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker, template):
    """The site, in this process, with an empty database for each file of tests.

    The `settings` fixture alters it. Rate limits are off, except under `rate_limits`.
    """
    from oware_site.asgi import application

    templates.restore_database(template, settings.DATA_DIR)
    with (
        django_db_blocker.unblock(),
        override_settings(RATE_LIMITS=False),
        InProcessSite(application).running() as site,
    ):
        yield site
    templates.restore_database(template, settings.DATA_DIR)
    assert "Traceback" not in site.log, site.log


@pytest.fixture
def rate_limits(settings):
    """Turns on the rate limits of this process, with nothing yet spent."""
    settings.RATE_LIMITS = True
    limiter.storage.reset()
    yield
    limiter.storage.reset()


@pytest.fixture(scope="session")
def make_site(tmp_path_factory, template):
    """Makes servers, not yet started, from `oware serve` arguments and environment variables.

    One with its own `PYTHONPATH` is another install, so it does all the work of a first start.
    """

    def make(*arguments, **environment):
        folder = tmp_path_factory.mktemp("site")
        if environment.keys() & {"PYTHONPATH", "program"}:
            return Site(folder, *arguments, **environment)
        return templates.PreparedSite(template, folder, *arguments, **environment)

    return make


@pytest.fixture(scope="session")
def server(make_site):
    """One real server that the tests share. A test that stops or alters one uses `new_site`."""
    server = make_site().start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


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
def pytest_collection():
    """What is imported here lives for the whole run, so the garbage collector can ignore it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Within a file pytest-django's order holds, so tests on `db` end before `site` starts."""

    def place(item):
        file = item.nodeid.partition("::")[0]
        return [*map(file.startswith, FIRST), True].index(True), file

    items.sort(key=place)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip fails: {report.longrepr}"
    return report
