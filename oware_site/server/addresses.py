"""The names and addresses by which this machine can be reached."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

_FAR_AWAY = ("203.0.113.1", 9)
"""It is reserved for examples, so only the default route leads to it."""


def own_hosts() -> list[str]:
    """Each as it would stand in a Host header."""
    name = socket.gethostname()
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return [
        *(".localhost", "127.0.0.1", "[::1]", name, f"{name}.local"),
        *(ip if isinstance(ip, str) else f"[{ip[0]}]" for ip in addresses),
    ]


def network_addresses() -> list[str]:
    """The IPv4 addresses that other devices might reach, the likeliest first."""
    addresses = [
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    ]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    routed = _on_the_default_route()
    # With no route out, guess: classrooms mostly use 192.168, and containers' bridges 172.
    return sorted(usable, key=lambda ip: (ip != routed, ip[:8] != "192.168.", ip[:4] == "172."))


def _on_the_default_route() -> str | None:
    """Connecting a UDP socket sends nothing. It only has the system choose a route."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None
