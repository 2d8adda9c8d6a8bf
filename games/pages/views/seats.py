"""The forms that make a match and take a seat. They work before any script has loaded."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.live import seating
from games.pages.forms import NewMatchForm
from games.refusal import Refusal


@require_POST
def new_match(request: HttpRequest) -> HttpResponse:
    form = NewMatchForm.posted(request)
    match, _, _ = seating.host(request, form.terms())
    response = redirect("match", match.id)
    form.remember(response)
    return response


@require_POST
def join(request: HttpRequest, id: str) -> HttpResponse:
    try:
        seating.join(request, id, request.POST.get("name", ""))
    except Refusal as refusal:
        if refusal.status == 404:
            raise
        messages.warning(request, refusal.explanation().message)
    return redirect("match", id)
