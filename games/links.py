"""Absolute links that work for whoever is sent them."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

_THIS_COMPUTER = [".localhost", "127.0.0.1", "[::1]"]


def _is_on_this_computer(request: HttpRequest) -> bool:
    return validate_host(split_domain_port(request.get_host())[0], _THIS_COMPUTER)


def link_to(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    if settings.NETWORK_URL and _is_on_this_computer(request):
        return settings.NETWORK_URL + path
    return request.build_absolute_uri(path)


def links_are_local(request: HttpRequest) -> bool:
    """Whether links could work only on the computer that runs the server."""
    return not (settings.PUBLIC_URL or settings.NETWORK_URL) and _is_on_this_computer(request)
