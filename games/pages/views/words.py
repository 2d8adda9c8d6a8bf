"""The scripts' strings in one language, as static/js/i18n.js reads them."""

import json
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

YEAR = 365 * 24 * 60 * 60


class _Words(JavaScriptCatalog):
    """Without Django's library of functions and formats, or the admin's strings."""

    packages = ["games.pages"]

    def render_to_response(self, context: dict[str, Any], **_options: Any) -> HttpResponse:
        texts = json.dumps(context["catalog"], ensure_ascii=False, separators=(",", ":"))
        script = f"self.words={{form:n=>Number({context['plural'] or 'n!=1'}),texts:{texts}}};"
        return HttpResponse(script, "text/javascript; charset=utf-8")


@require_safe
@cache_control(max_age=YEAR, immutable=True)
def words(request: HttpRequest, language: str) -> HttpResponse:
    """The address names the language and the catalogues' version, so its answer never changes."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        script: HttpResponse = _Words().get(request)
    script["Content-Language"] = language
    return script
