"""What a host's monitoring asks for."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.core.refusal import Refusal
from games.live.heartbeat import LONGEST_GAP
from games.live.models import Heartbeat
from games.matches.models import now


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """A fresh heartbeat shows that the database can be both written and read."""
    if Heartbeat.objects.filter(at__gt=now() - LONGEST_GAP).exists():
        return HttpResponse("ok\n", content_type="text/plain")
    return HttpResponse("The database takes no writes.\n", content_type="text/plain", status=503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    offered = request.headers.get("Authorization", "")
    if not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
        raise Refusal("bad_token", _("The metrics need their token."), 401)
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
