"""What `oware serve` changes about its own process, for speed."""

import asyncio
import gc
import os
import sys
from contextlib import suppress

from django.urls import get_resolver


def before_daphne_is_imported() -> None:
    # autobahn's C helpers gain nothing on frames as small as ours, and release the GIL ten times
    # for each. While pages are being rendered, the loop must wait to get it back every time.
    os.environ.setdefault("AUTOBAHN_USE_NVX", "0")
    if sys.platform != "win32":
        import resource

        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError, OSError):  # macOS names a limit that it does not allow.
            resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


def once_everything_is_loaded() -> None:
    get_resolver().check()  # This imports every view.
    # What is loaded by now lives for ever, so the collector need never look at it again.
    gc.freeze()
    # Moves in flight are not garbage, so look less often at the young. Closed connections are, but
    # a look at the old stops every move for 50 ms for each thousand sockets, so it must be rare.
    gc.set_threshold(10_000, 1, 30)
    # A thread that renders a page must soon give way to the loop that serves moves.
    sys.setswitchinterval(0.00005)
