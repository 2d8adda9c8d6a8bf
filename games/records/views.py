"""A match's record, and the page where games are imported."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.matches.models import Match
from games.records.export import download_headers, ogn_of
from games.records.importing import import_for
from games.refusal import Refusal

MOST_LISTED = 50


@require_safe
def match_record(request: HttpRequest, id: str) -> HttpResponse:
    return HttpResponse(ogn_of(Match.find(id)), headers=download_headers(f"oware-{id}"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_page(request: HttpRequest) -> HttpResponse:
    """The report answers the POST itself, since sending the same games again adds nothing."""
    if request.method != "POST":
        return render(request, "records/import.html")
    file, pasted = request.FILES.get("file"), request.POST.get("text", "")
    try:
        report, _token = import_for(request, file.read() if file else pasted.encode())
    except Refusal as refusal:
        fault = {"fault": refusal.explanation().message, "pasted": pasted}
        return render(request, "records/import.html", fault, status=refusal.status)
    context = {
        "report": report,
        "listed": report.games[:MOST_LISTED],
        "unlisted": len(report.games[MOST_LISTED:]),
        "pasted": pasted if report.problems else "",
    }
    return render(request, "records/import.html", context)
