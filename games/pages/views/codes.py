"""Where a short code is sent from the home page, and typed again if it was wrong."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.codes.short_codes import path_behind
from games.refusal import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "invites/enter_code.html")
    typed = request.POST.get("code", "")
    try:
        return HttpResponseRedirect(path_behind(request, typed))
    except Refusal as refusal:
        context = {"typed": typed[:20], "fault": refusal.explanation().message}
        return render(request, "invites/enter_code.html", context, status=refusal.status)
