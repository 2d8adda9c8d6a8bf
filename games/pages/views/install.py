"""What a phone needs to keep the site on its home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

PAGE_COLOUR = "#f5efe4"
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable")]


@require_safe
@cache_control(max_age=60 * 60)
@vary_on_cookie
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/{name}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for name, size, purpose in ICONS
    ]
    fields = {
        "name": _("Oware"),
        "description": _("The Akan game of pits and seeds"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": PAGE_COLOUR,
        "theme_color": PAGE_COLOUR,
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker covers only the addresses below its own, so it cannot be served from static/.

    The script's address changes with any static file, and that makes browsers renew the worker.
    So does a change of language, in which the worker then keeps the offline page.
    """
    script = f'self.NOTICE_ICON = "{static("img/icon-192.png")}";\n'
    script += f'importScripts("{static("js/pages/install/worker.js")}"); // {get_language()}\n'
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    # Rendered without the request: the worker keeps this page, so it must hold nothing personal.
    return HttpResponse(render_to_string("pages/offline.html"))
