"""The names and addresses by which this machine can be reached."""

import socket
from ipaddress import IPv4Address

import ifaddr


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
    # Homes and classrooms mostly use 192.168, while 172 is mostly a container's bridge.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
