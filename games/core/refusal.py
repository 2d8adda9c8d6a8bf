"""The one exception for a request that is refused, over HTTP or over a socket."""

from django.forms import Form
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from msgspec import Struct


class Explanation(Struct):
    code: str
    message: str


class Refusal(Exception):
    """The message is translated only when it is explained, in the language of whoever asked."""

    def __init__(self, code: str, message: str | Promise, status: int = 409, **values: object):
        super().__init__(code)
        self.code, self.status = code, status
        self._message, self._values = message, values

    def explanation(self) -> Explanation:
        message = str(self._message)
        return Explanation(self.code, message % self._values if self._values else message)


def require_valid(form: Form, code: str = "invalid", labelled: bool = True) -> None:
    """Raise a refusal that names each field at fault, by its label or else by its query name."""
    faults = [
        _("%(field)s: %(fault)s")
        % {"field": form[name].label if labelled else name, "fault": errors[0]}
        for name, errors in form.errors.items()
    ]
    if faults:
        raise Refusal(code, " ".join(faults), 422)


def no_such_match() -> Refusal:
    message = _("There is no such match. Check that the link was copied whole.")
    return Refusal("not_found", message, 404)


def too_large() -> Refusal:
    message = _("That is too large: the limit is 5 MB for an import, and 64 KB for anything else.")
    return Refusal("too_large", message, 413)


def unavailable() -> Refusal:
    message = _("The server cannot reach its database just now. Try again in a moment.")
    return Refusal("unavailable", message, 503)
