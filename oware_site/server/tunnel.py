"""A public address for this computer, from the host's own `cloudflared`."""

import re
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.core.exceptions import ImproperlyConfigured

TIMEOUT_SECONDS = 45
# The address stands alone in a box. Other lines name other addresses, an error's among them.
_ADDRESS = re.compile(r"\|\s+(https://[\w.-]+)\s+\|")
_MISSING = """\
Sharing over the internet needs cloudflared, a free program that needs no account. Install it:
  macOS     brew install cloudflared
  Windows   winget install --id Cloudflare.cloudflared
  Linux     https://github.com/cloudflare/cloudflared/releases
Or serve this network alone, with `make lan` or `oware serve --host 0.0.0.0`."""


@contextmanager
def tunnel_to(local_url: str) -> Iterator[str]:
    """Run a quick tunnel, and give its address."""
    program = shutil.which("cloudflared")
    if program is None:
        raise ImproperlyConfigured(_MISSING)
    tunnel = subprocess.Popen(
        [program, "tunnel", "--no-autoupdate", "--url", local_url],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    try:
        yield _address_of(tunnel)
    finally:
        tunnel.terminate()


def _address_of(tunnel: subprocess.Popen[str]) -> str:
    assert tunnel.stdout is not None
    give_up = threading.Timer(TIMEOUT_SECONDS, tunnel.terminate)
    give_up.daemon = True
    give_up.start()
    last_words: deque[str] = deque(maxlen=3)
    for line in tunnel.stdout:
        if found := _ADDRESS.search(line):
            give_up.cancel()
            threading.Thread(target=_follow, args=[tunnel.stdout], daemon=True).start()
            return found[1]
        last_words.append(line)
    raise ImproperlyConfigured(f"cloudflared gave no address. It said:\n{''.join(last_words)}")


def _follow(log: IO[str]) -> None:
    """Keep reading, or a full pipe would stall the tunnel."""
    for line in log:
        if " ERR " in line:
            print(f"cloudflared: {line}", end="", flush=True)
    print("cloudflared has stopped, so the public address no longer works.", flush=True)
