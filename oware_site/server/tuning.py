"""What `oware serve` changes about its own process, for speed and for room."""

import asyncio
import gc
import os
import sys
from contextlib import suppress

from django.urls import get_resolver

MOST_ON_WINDOWS = 500
"""Python's `select()` takes 512 sockets there, and the event loop has a few of its own."""
MOST_FILES_ON_MACOS = 10_240
SPARE_FILES = 128
"""For the database, the workers' pipes and the files that are being sent."""


def before_daphne_is_imported() -> None:
    # autobahn's C helpers gain nothing on frames as small as ours, and release the GIL ten times
    # for each. While pages are being rendered, the loop must wait to get it back every time.
    os.environ.setdefault("AUTOBAHN_USE_NVX", "0")
    if sys.platform != "win32":
        import resource

        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        # macOS starts at 256, and names a limit that it may not allow.
        for files in (MOST_FILES_ON_MACOS, most_files):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, most_files))


def most_connections() -> int:
    if sys.platform == "win32":
        return MOST_ON_WINDOWS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if files == resource.RLIM_INFINITY else max(files - SPARE_FILES, files // 8)


def once_everything_is_loaded() -> None:
    get_resolver().check()  # This imports every view.
    # What is loaded by now lives for ever, so the collector need never look at it again.
    gc.freeze()
    # Moves in flight are not garbage, so look less often at the young. Closed connections are, but
    # a look at the old stops every move for 50 ms for each thousand sockets, so it must be rare.
    gc.set_threshold(10_000, 1, 30)
    # A thread that renders a page must soon give way to the loop that serves moves.
    # Windows waits in whole milliseconds, so with less than one a thread would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.00005)
