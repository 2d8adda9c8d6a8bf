"""What every API route shares. Requests are Ninja schemas, and replies are msgspec structs."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Schema
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.renderers import BaseRenderer
from pydantic import ConfigDict

from games.core.refusal import Explanation, Refusal

_REFERENCE = "#/components/schemas/{name}"
_reply_schemas: dict[str, Any] = {}


class Body(Schema):
    """A misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


def replies(reply: type, status: int = 200) -> dict[str, Any]:
    """The arguments of a route that replies with a struct, or with a refusal."""
    (success, refusal), named = msgspec.json.schema_components(
        [reply, Explanation], ref_template=_REFERENCE
    )
    _reply_schemas.update(named)
    responses = {
        status: {"description": "Done", "content": {"application/json": {"schema": success}}},
        "4XX": {"description": "Refused", "content": {"application/json": {"schema": refusal}}},
    }
    return {"response": {status: Any}, "openapi_extra": {"responses": responses}}


def refused(refusal: Refusal) -> HttpResponse:
    body = msgspec.json.encode(refusal.explanation())
    return HttpResponse(body, status=refusal.status, content_type="application/json")


def explained(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """JSON for the API, and a page for people."""
    if request.path.startswith("/api/"):
        return refused(refusal)
    # Rendered without the request, since it may be the database that failed.
    context = {"refusal": refusal.explanation(), "status": refusal.status}
    return HttpResponse(render_to_string("core/refused.html", context), status=refusal.status)


class _Renderer(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return msgspec.json.encode(data)


class OwareAPI(NinjaAPI):
    def __init__(self, title: str, description: str) -> None:
        super().__init__(title=title, description=description, renderer=_Renderer())
        self.add_exception_handler(ValidationError, _invalid)
        self.add_exception_handler(HttpError, _unreadable)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"].update(_reply_schemas)
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{}, {"token": []}]
        return schema


def _invalid(request: HttpRequest, problem: Any) -> HttpResponse:
    faults = [f"{error['loc'][-1]}: {error['msg']}" for error in problem.errors[:4]]
    return refused(Refusal("invalid", "; ".join(faults), 422))


def _unreadable(request: HttpRequest, problem: Any) -> HttpResponse:
    return refused(Refusal("malformed", _("The request's body is not JSON."), problem.status_code))
