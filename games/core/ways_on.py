"""Where the page of a refusal leads: to what would mend it, or back to where it came from."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.core.refusal import Refusal

PASSING = (429, 503)
"""The statuses of refusals that time alone will mend."""


class Way(NamedTuple):
    words: str
    url: str


def ways_on(request: HttpRequest, refusal: Refusal) -> list[Way]:
    """One or two, the likeliest first."""
    origin = _page_of_the_form(request)
    ways = [_remedy(request, refusal, origin)]
    if origin:
        ways.append(Way(_("Back"), origin))
    elif request.method == "GET" and refusal.status in PASSING:
        ways.append(Way(_("Try again"), request.get_full_path()))
    ways += [_section(request.path), Way(_("Start a game"), reverse("home"))]
    by_url: dict[str, Way] = {}
    for way in ways:
        if way and url_has_allowed_host_and_scheme(way.url, allowed_hosts=None):
            by_url.setdefault(way.url, way)
    return list(by_url.values())[:2]


def _remedy(request: HttpRequest, refusal: Refusal, origin: str | None) -> Way | None:
    match refusal.code:
        case "members_only":
            return Way(_("Log in"), reverse("log_in", query={"next": origin or reverse("home")}))
        case "wrong_passwords":
            return Way(_("Choose a new password"), reverse("forgotten_password"))
        case "link_spent" if request.path == reverse("reset_password"):
            return Way(_("Ask for a new link"), reverse("forgotten_password"))
        case "link_spent" if request.path == reverse("arrive"):
            return Way(_("Continue on another device"), reverse("handoff"))
        case "blocked" | "gone" | "too_many_seeks":
            return Way(_("To the lobby"), reverse("lobby"))
        case "bad_cursor":
            return Way(_("Newest"), request.path)
    return None


def _section(path: str) -> Way | None:
    match path.lstrip("/").partition("/")[0]:
        case "tournaments":
            return Way(_("Tournaments"), reverse("tournaments"))
        case "players" | "leaderboard":
            return Way(_("Leaderboard"), reverse("leaderboard"))
        case "games" | "my-games.ogn":
            return Way(_("My games"), reverse("my_games"))
    return None


def _page_of_the_form(request: HttpRequest) -> str | None:
    """The path of the page of this site that sent a form. A link may come from anywhere."""
    referrer, host = request.headers.get("Referer", ""), request.headers.get("Host", "")
    if request.method != "POST" or not url_has_allowed_host_and_scheme(referrer, host):
        return None
    return urlsplit(referrer)._replace(scheme="", netloc="").geturl() or None
