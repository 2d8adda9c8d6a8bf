"""The pages of tournaments."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render


def tournaments_page(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


def tournament_page(request: HttpRequest, id: str) -> HttpResponse:
    raise Http404
