"""Who a request really comes from, when a proxy that the host trusts has passed it on."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings


def _is_trusted(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False


def behind_proxies(application: Any) -> Any:
    def unwrapped(scope: Any, receive: Any, send: Any) -> Any:
        if _is_trusted(scope["client"][0]):
            headers = scope["headers"]
            hops = b",".join(value for name, value in headers if name == b"x-forwarded-for")
            # Each proxy appends the address that it saw, and a client can forge all before that.
            for address in map(str.strip, reversed(hops.decode("latin-1").split(","))):
                if address and not _is_trusted(address):
                    scope["client"] = (address, 0)
                    break
            if scope["type"] == "http" and (b"x-forwarded-proto", b"https") in headers:
                scope["scheme"] = "https"
        return application(scope, receive, send)

    return unwrapped
