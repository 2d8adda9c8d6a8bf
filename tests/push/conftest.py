import pytest

from games.push import delivery, jobs
from oware_site import wiring
from tests.support.push import PushService


@pytest.fixture(scope="module")
def _hurried():
    """Before the site starts, so that its jobs never begin a wait of the usual length."""
    with pytest.MonkeyPatch.context() as patch:
        seconds = {jobs.send_due: 0.03, jobs.sweep: 0.3}
        for job in wiring.JOBS:
            patch.setattr(job, "_seconds", seconds.get(job._work, job._seconds))
        patch.setattr(jobs, "TIME_TO_RETURN", 0)
        patch.setattr(jobs, "TIME_TO_ARRIVE", 0)
        patch.setattr(delivery, "RETRY_AFTER_SECONDS", (0, 0, 0))
        yield


@pytest.fixture(scope="module")
def site(_hurried, site):
    return site


@pytest.fixture
def service(settings):
    with PushService().running() as service:
        settings.PUSH_ORIGINS = [service.origin]
        yield service


@pytest.fixture
def settle(site, service):
    """Waits until whatever was owed by now has been sent, by having later notices sent."""

    def settle():
        for _ in range(2):
            host = site.client()
            id = host.create()
            device = service.subscribe(host)
            site.client().join(id)
            device.next()

    return settle
