"""The page where a short code is typed, and the scripts' strings in one language."""

import json
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django.views.i18n import JavaScriptCatalog

from games.core.refusal import Refusal
from games.core.short_codes import path_behind


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "core/enter_code.html")
    typed = request.POST.get("code", "")
    try:
        return HttpResponseRedirect(path_behind(request, typed))
    except Refusal as refusal:
        context = {"typed": typed[:20], "fault": refusal.explanation().message}
        return render(request, "core/enter_code.html", context, status=refusal.status)


YEAR = 365 * 24 * 60 * 60


class _Catalogue(JavaScriptCatalog):
    """Only the catalogue. Django's script adds formats and globals that our modules never use."""

    packages = ["games.pages"]  # Naming one app of ours leaves out the admin's strings.

    def render_to_response(self, context: dict[str, Any], **_options: Any) -> HttpResponse:
        texts = json.dumps(context["catalog"], ensure_ascii=False, separators=(",", ":"))
        script = f"self.words={{form:n=>Number({context['plural'] or 'n!=1'}),texts:{texts}}};"
        return HttpResponse(script, "text/javascript; charset=utf-8")


@require_safe
@cache_control(max_age=YEAR, immutable=True)
def words(request: HttpRequest, language: str) -> HttpResponse:
    """The URL has the language and the catalogues' version, so the response never changes."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        script: HttpResponse = _Catalogue().get(request)
    script["Content-Language"] = language
    return script
