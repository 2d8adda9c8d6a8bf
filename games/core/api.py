"""What every API route shares. Requests are Ninja schemas, and replies are msgspec structs."""

from typing import Annotated, Any, TypeVar

import msgspec
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Schema
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema
from ninja.renderers import BaseRenderer
from pydantic import ConfigDict, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from games.core.refusal import Explanation, Refusal
from games.core.ways_on import ways_on

_reply_types: dict[str, type] = {"Explanation": Explanation}


class Body(Schema):
    """A request's body, in which an unknown field is an error."""

    model_config = ConfigDict(extra="forbid")


def _pass_through(struct: type, _handler: object) -> CoreSchema:
    """Pydantic only names the struct. msgspec encodes it, and describes it for OpenAPI."""
    if _reply_types.setdefault(struct.__name__, struct) is not struct:
        raise ImproperlyConfigured(f"Two of the API's replies are called {struct.__name__}.")
    return core_schema.any_schema(ref=struct.__name__)


S = TypeVar("S", bound=msgspec.Struct)
Reply = Annotated[S, GetPydanticSchema(_pass_through)]
"""Lets a route declare a struct, which a socket may also send: `response=Reply[State]`."""


def refused(refusal: Refusal) -> HttpResponse:
    body = msgspec.json.encode(refusal.explanation())
    return HttpResponse(body, status=refusal.status, content_type="application/json")


def explained(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Answer with a refusal: as JSON under /api/, and as a page elsewhere."""
    if request.path.startswith("/api/"):
        return refused(refusal)
    # Rendered without the request, since it may be the database that failed.
    context = {
        "refusal": refusal.explanation(),
        "status": refusal.status,
        "ways": ways_on(request, refusal),
    }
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
        """Add what all routes share: any of them may refuse, and any may be sent a token."""
        schema = super().get_openapi_schema(**options)
        references, structs = msgspec.json.schema_components(
            _reply_types.values(), ref_template=REF_TEMPLATE.format(model="{name}")
        )
        # If two structs share a name, msgspec adds their modules, and the short name is an alias.
        aliases = dict(zip(_reply_types, references, strict=True))
        schema["components"]["schemas"].update(aliases | structs)
        content = {"application/json": {"schema": aliases["Explanation"]}}
        for methods in schema["paths"].values():
            for operation in methods.values():
                operation["responses"]["4XX"] = {"description": "Refused", "content": content}
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{}, {"token": []}]
        return schema


def _invalid(request: HttpRequest, problem: Any) -> HttpResponse:
    faults = [f"{error['loc'][-1]}: {error['msg']}" for error in problem.errors[:4]]
    return refused(Refusal("invalid", "; ".join(faults), 422))


def _unreadable(request: HttpRequest, problem: Any) -> HttpResponse:
    return refused(Refusal("malformed", _("The request's body is not JSON."), problem.status_code))
