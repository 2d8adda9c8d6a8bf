"""Absolute links that work for whoever is sent them, and where a form leads afterwards."""

import re
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

LONGEST_PATH = 200
_THIS_COMPUTER = [".localhost", "127.0.0.1", "[::1]"]
_ADDRESS_FILE = "address"


def _is_on_this_computer(request: HttpRequest) -> bool:
    return validate_host(split_domain_port(request.get_host())[0], _THIS_COMPUTER)


def link_to(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    if settings.NETWORK_URL and _is_on_this_computer(request):
        return settings.NETWORK_URL + path
    return request.build_absolute_uri(path)


def note_address(url: str) -> None:
    """For a command that prints a link, and has no request to learn the address from."""
    with suppress(OSError):
        (settings.DATA_DIR / _ADDRESS_FILE).write_text(url)


def noted_address() -> str:
    """Where the site was last served, or else where it would be."""
    with suppress(OSError):
        if noted := settings.PUBLIC_URL or (settings.DATA_DIR / _ADDRESS_FILE).read_text():
            return noted
    return "http://127.0.0.1:8000"


def links_are_local(request: HttpRequest) -> bool:
    """Whether links could work only on the computer that runs the server."""
    return not (settings.PUBLIC_URL or settings.NETWORK_URL) and _is_on_this_computer(request)


def next_path(request: HttpRequest, otherwise: str = "my_games") -> str:
    """The query's `next`, if it is a path of this site."""
    path = request.GET.get("next", "")
    is_path = len(path) <= LONGEST_PATH and re.fullmatch(r"/[!-~]*", path)
    return path if is_path and url_has_allowed_host_and_scheme(path, None) else reverse(otherwise)
