"""Django's error views, which answer with a refusal like any other."""

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.core.api import explained
from games.core.full_disk import disk_full, is_disk_full
from games.core.refusal import Refusal, too_large


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("There is nothing at this address. Check that the link was copied whole.")
    return explained(request, Refusal("not_found", message, 404))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case DisallowedHost():
            message = _("This site does not answer to that name. Its host can set --public-url.")
            return explained(request, Refusal("unknown_host", message, 400))
        case SessionInterrupted() if is_disk_full(exception):
            return explained(request, disk_full())
        case RequestDataTooBig():
            return explained(request, too_large())
    return explained(request, Refusal("malformed", _("That request cannot be read."), 400))


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("Go back, reload the page and try again. This site needs its cookies allowed.")
    return explained(request, Refusal("forbidden", message, 403))
