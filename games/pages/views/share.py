"""What the Share control opens. The match page fetches it then, so it is never out of date."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.links import link_to, links_are_local
from games.core.refusal import Refusal
from games.matches.models import Match
from games.matches.terms import Origin
from games.pages.previews import has_both_sides, preview_of


@require_safe
@never_cache
def share_dialog(request: HttpRequest, id: str) -> HttpResponse:
    match = Match.find(id)
    if not has_both_sides(match):
        raise Refusal("not_started", _("A game can be shared once both seats are taken."))
    context = {
        "match": match,
        "preview": preview_of(match),
        "is_private": match.private or match.origin in (Origin.ONE_DEVICE, Origin.IMPORT),
        "link": link_to(request, match.get_absolute_url()),
        "link_is_local": links_are_local(request),
    }
    return render(request, "live/share_dialog.html", context)
