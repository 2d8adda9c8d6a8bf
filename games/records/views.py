"""A match's record, and the pages where games are imported and deleted."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.core.refusal import Refusal
from games.matches.models import Match
from games.players.credentials import viewer
from games.records.export import download_headers, ogn_of
from games.records.importing import MOST_BYTES, import_for
from games.records.store import own_import

MOST_LISTED = 50


@require_safe
def match_record(request: HttpRequest, id: str) -> HttpResponse:
    return HttpResponse(ogn_of(Match.find(id)), headers=download_headers(f"oware-{id}"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_page(request: HttpRequest) -> HttpResponse:
    """The report answers the POST itself, since sending the same games again adds nothing."""
    if request.method != "POST":
        return _import_form(request, {})
    file, pasted = request.FILES.get("file"), request.POST.get("text", "")
    try:
        report, _token = import_for(request, file.read() if file else pasted.encode())
    except Refusal as refusal:
        fault = {"fault": refusal.explanation().message, "pasted": pasted}
        return _import_form(request, fault, refusal.status)
    context = {
        "report": report,
        "listed": report.games[:MOST_LISTED],
        "unlisted": len(report.games[MOST_LISTED:]),
        "pasted": pasted if report.problems else "",
    }
    return _import_form(request, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete_import(request: HttpRequest, id: str) -> HttpResponse:
    match = own_import(viewer(request), id)
    if request.method != "POST":
        return render(request, "records/delete.html", {"match": match})
    match.delete()
    messages.success(request, _("The game was deleted."))
    return redirect("my_games")


def _import_form(
    request: HttpRequest, context: Mapping[str, object], status: int = 200
) -> HttpResponse:
    context = {"most_bytes": MOST_BYTES, **context}
    return render(request, "records/import.html", context, status=status)
