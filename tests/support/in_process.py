"""The site's ASGI application, run in the test's own process on an event loop of its own.

It has the real database, middleware, consumers and jobs, but no port and no Daphne.
"""

import asyncio
import io
import logging
import queue
import subprocess
import threading
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import Context
from functools import cache

import httpx
from django.conf import settings
from django.core.management import execute_from_command_line
from websockets.exceptions import ConnectionClosedError
from websockets.frames import Close

from games.core import database
from oware_site import wiring
from tests.support.site import BaseSite, eventually

HOST = "127.0.0.1:8000"
logger = logging.getLogger(__name__)


@cache
def _loop():
    """One for the whole run, since rooms and jobs keep to the loop that they first ran on."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="site", daemon=True).start()
    return loop


def _on_the_loop(work):
    # A real server would know nothing of the test's context, such as its active language.
    return Context().run(asyncio.run_coroutine_threadsafe, work, _loop())


class InProcessSite(BaseSite):
    def __init__(self, application):
        self._application, self._log = application, io.StringIO()
        super().__init__(f"http://{HOST}", settings.DATA_DIR, _Transport(app=application))

    @contextmanager
    def running(self):
        """The first request starts the jobs. None of them outlives this block."""
        handler = logging.StreamHandler(self._log)
        logging.root.addHandler(handler)
        try:
            eventually(lambda: self.http.get("/healthz").is_success)
            yield self
        finally:
            _on_the_loop(_end_all_work()).result()
            wiring.start_jobs.cache_clear()
            logging.root.removeHandler(handler)

    @property
    def log(self):
        return self._log.getvalue()

    @property
    def port(self):
        raise AttributeError("This site has no port. Use the `server` fixture in place of `site`.")

    def connect(self, path, headers=None):
        return _Connection(self._application, path, headers or {})

    def command(self, *arguments, check=False):
        arguments, status = ["oware", *map(str, arguments)], 0
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
            try:
                execute_from_command_line(arguments)
            except SystemExit as ending:
                status = ending.code
        assert not (check and status), errors.getvalue()
        return subprocess.CompletedProcess(arguments, status, out.getvalue(), errors.getvalue())


async def _end_all_work():
    """Work on a thread cannot be cancelled, and may start more tasks before it ends."""
    pools = [one.executor for one in vars(database).values() if isinstance(one, database.Threads)]
    while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in tasks:
            # Cancelled before its first step, a task of `async_to_sync` never answers its thread.
            if getattr(task.get_coro(), "cr_suspended", True):
                task.cancel()
        await asyncio.wait(tasks, timeout=0.1)
        for pool in pools:
            all_idle = threading.Barrier(pool._max_workers)
            waits = [pool.submit(all_idle.wait) for _ in range(all_idle.parties)]
            await asyncio.gather(*map(asyncio.wrap_future, waits))


class _Transport(httpx.ASGITransport, httpx.BaseTransport):
    """Lets httpx's ordinary, blocking client call the application."""

    def handle_request(self, request):
        request.read()
        return _on_the_loop(self._whole_reply(request)).result(120)

    async def _whole_reply(self, request):
        reply = await self.handle_async_request(request)
        body = httpx.ByteStream(b"".join([piece async for piece in reply.stream]))
        return httpx.Response(reply.status_code, headers=reply.headers, stream=body)


class _Connection:
    """A WebSocket to a consumer, with the methods of the `websockets` client."""

    def __init__(self, application, path, headers):
        path, _, query = path.partition("?")
        scope = {
            "type": "websocket",
            "path": path,
            "query_string": query.encode(),
            "headers": [
                (name.lower().encode(), value.encode("latin-1"))
                for name, value in {"Host": HOST, **headers}.items()
            ],
            "client": ("127.0.0.1", 0),
        }
        self._to_site, self._from_site = asyncio.Queue(), queue.SimpleQueue()
        self._tell("connect")
        self._serving = _on_the_loop(self._serve(application, scope))
        assert self._next_event(60)["type"] == "websocket.accept"

    async def _serve(self, application, scope):
        async def send(event):
            self._from_site.put(event)
            if event["type"] == "websocket.close":
                self.close()

        try:
            await application(scope, self._to_site.get, send)
        except Exception:
            logger.exception("Serving %s failed", scope["path"])
        self._from_site.put({"type": "websocket.close", "code": 1006})

    def _tell(self, type, **fields):
        event = {"type": f"websocket.{type}", **fields}
        _loop().call_soon_threadsafe(self._to_site.put_nowait, event)

    def _next_event(self, seconds):
        try:
            return self._from_site.get(timeout=max(seconds, 0))
        except queue.Empty:
            raise TimeoutError(f"nothing came in {seconds} s") from None

    def send(self, frame):
        self._tell("receive", **{"text" if isinstance(frame, str) else "bytes": frame})

    def recv(self, timeout=60):
        event = self._next_event(timeout)
        if event["type"] == "websocket.close":
            raise ConnectionClosedError(Close(event.get("code", 1000), ""), None)
        return event["text"]

    def close(self):
        self._tell("disconnect", code=1000)
