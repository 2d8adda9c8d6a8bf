"""The request handler, with a view of the test's own."""

import asyncio
import io
import random
from types import ModuleType

import pytest
from channels.testing import HttpCommunicator
from django.http import FileResponse
from django.urls import path

from oware_site.server.handler import PooledHandler


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume synchronous iterators")
@pytest.mark.django_db  # Each request begins by checking its thread's connection.
def test_a_file_is_served_whole_and_then_closed(settings):
    content = random.Random(0).randbytes(200_000)
    file = io.BytesIO(content)
    urls = ModuleType("urls")
    urls.urlpatterns = [path("file", lambda request: FileResponse(file))]
    settings.ROOT_URLCONF, settings.MIDDLEWARE = urls, []

    async def download():
        request = HttpCommunicator(PooledHandler(), "GET", "/file")
        await request.send_input({"type": "http.request"})
        assert (await request.receive_output(10))["status"] == 200
        parts = [await request.receive_output(10)]
        while parts[-1].get("more_body"):
            parts.append(await request.receive_output(10))
        await request.wait(10)
        return b"".join(part.get("body", b"") for part in parts)

    assert asyncio.run(download()) == content
    assert file.closed
