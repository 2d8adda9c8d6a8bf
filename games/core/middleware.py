"""Middleware for refusals, and for the Content Security Policy."""

import logging

from csp.middleware import CSPMiddleware, PolicyParts
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.core.api import explained
from games.core.full_disk import is_disk_full, refusal_for
from games.core.refusal import Refusal

logger = logging.getLogger(__name__)


class RefusalMiddleware(MiddlewareMixin):
    """Turns a refusal, a database failure or a wrong method into a response that explains it."""

    def process_exception(self, request: HttpRequest, problem: Exception) -> HttpResponse | None:
        if is_disk_full(problem) or isinstance(problem, OperationalError | InterfaceError):
            logger.warning("The disk or the database failed in a request: %r", problem)
            problem = refusal_for(problem)
        return explained(request, problem) if isinstance(problem, Refusal) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        message = _("This address takes only %(methods)s.")
        refused = explained(request, Refusal("method", message, 405, methods=response["Allow"]))
        refused["Allow"] = response["Allow"]
        return refused


class SocketPolicyMiddleware(CSPMiddleware):
    """Safari before 15.4 does not count a site's own sockets as 'self'."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if "json" in response.get("Content-Type", ""):  # No browser runs anything in it.
            return response
        return super().process_response(request, response)

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only and response.status_code == 200:
            host = request.get_host()
            parts.update = {"connect-src": ["'self'", f"ws://{host}", f"wss://{host}"]}
        return parts
