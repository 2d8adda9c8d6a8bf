"""A public address for this computer, from the host's own `cloudflared`."""

import os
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
_CONNECTED = "Registered tunnel connection"
# Schools block UDP, which is the default. The rules in a host's own config.yml would answer 404.
_OPTIONS = ["--no-autoupdate", "--protocol", "http2", "--config", os.devnull]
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
        [program, "tunnel", *_OPTIONS, "--url", local_url],
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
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
    """It names the address before it has connected, which it may never do."""
    assert tunnel.stdout is not None
    give_up = threading.Timer(TIMEOUT_SECONDS, tunnel.terminate)
    give_up.daemon = True
    give_up.start()
    address, last_words = "", deque[str](maxlen=3)
    for line in tunnel.stdout:
        if found := _ADDRESS.search(line):
            address = found[1]
        elif address and _CONNECTED in line:
            give_up.cancel()
            threading.Thread(target=_follow, args=[tunnel.stdout], daemon=True).start()
            return address
        last_words.append(line)
    problem = "could not connect: a firewall may block port 7844" if address else "gave no address"
    raise ImproperlyConfigured(f"cloudflared {problem}. It said:\n{''.join(last_words)}")


def _follow(log: IO[str]) -> None:
    """Keep reading, or a full pipe would stall the tunnel."""
    for line in log:
        if " ERR " in line:
            print(f"cloudflared: {line}", end="", flush=True)
    print("cloudflared has stopped, so the public address no longer works.", flush=True)
