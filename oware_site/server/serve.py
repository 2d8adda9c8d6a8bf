"""`oware serve`: check the set-up, migrate, and run Daphne."""

import argparse
import io
import os
import signal
import socket
import sys
from contextlib import ExitStack
from ipaddress import ip_address

import django
import segno
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from oware_site.server import tuning
from oware_site.server.addresses import network_addresses
from oware_site.server.tunnel import tunnel_to

# With the usual backlog, clients that all reconnect after a restart wait half a minute.
BACKLOG = 4096


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    # Until Twisted takes this signal, leave by way of the clean-ups, which end the tunnel.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        with ExitStack() as cleanups:
            _serve(options, cleanups)
    except (ImproperlyConfigured, OSError) as problem:
        sys.exit(f"Oware cannot start. {problem}")
    # All that anyone saw is committed. Do not wait for a thread that a dead database has stuck.
    os._exit(0)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("oware serve", description="Serve the Oware site.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 serves your network (default: %(default)s)")
    add("--port", type=int, default=8000, help="(default: %(default)s)")
    add("--data-dir", help="where games are kept (default: your user data folder)")
    public = parser.add_mutually_exclusive_group().add_argument
    public("--public-url", help="the address that players use, like https://oware.example.org")
    public("--share", action="store_true", help="serve the internet through cloudflared")
    return parser


def _serve(options: argparse.Namespace, cleanups: ExitStack) -> None:
    listener = _listener(options.host, options.port)
    local_url, network_urls = _urls(listener)
    public_url = (
        cleanups.enter_context(tunnel_to(local_url)) if options.share else options.public_url
    )
    for name, value in (
        ("OWARE_PUBLIC_URL", public_url),
        ("OWARE_NETWORK_URL", network_urls and network_urls[0]),
    ):
        if value:
            os.environ[name] = value

    tuning.before_daphne_is_imported()
    django.setup()

    from games.core.links import note_address
    from oware_site import wiring
    from oware_site.server.daphne_server import Server
    from oware_site.server.preflight import cleared_to_serve

    with cleared_to_serve():
        from oware_site.asgi import application, http

        def ready() -> None:
            wiring.start_jobs()
            tuning.once_everything_is_loaded()
            note_address(settings.PUBLIC_URL or settings.NETWORK_URL or local_url)
            _announce(local_url, network_urls)

        Server(application, http.files, listener, ready).run()


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError) as problem:
        raise ImproperlyConfigured(
            f"It cannot listen on port {port} of {host}: {problem}. Try another --port or --host."
        ) from problem


def _urls(listener: socket.socket) -> tuple[str, list[str]]:
    """The address for this computer, and those for other devices."""
    host, port = listener.getsockname()[:2]
    address = ip_address(host)
    if address.is_unspecified:
        return f"http://localhost:{port}", [f"http://{ip}:{port}" for ip in network_addresses()]
    url = f"http://[{host}]:{port}" if address.version == 6 else f"http://{host}:{port}"
    return url, [] if address.is_loopback else [url]


def _announce(local_url: str, network_urls: list[str]) -> None:
    """In one write, so that a script that waits for the first line also finds the others."""
    text = io.StringIO()
    text.write(f"Oware is ready at {local_url} (Ctrl+C stops it). ")
    text.write(f"Its data is in {settings.DATA_DIR}\n")
    if urls := [settings.PUBLIC_URL] if settings.PUBLIC_URL else network_urls:
        text.write(f"Others can open {' or '.join(urls)}\n")
        segno.make_qr(urls[0]).terminal(text, compact=sys.stdout.encoding.lower() == "utf-8")
    print(text.getvalue(), end="", flush=True)
