"""Continuing on another device: the page that makes the link, and the page that it opens."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.links import link_to, links_are_local, next_path
from games.matches import lists
from games.pages.qr import qr_code
from games.players import handoffs, shown_once
from games.players.credentials import present


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def make_link(request: HttpRequest) -> HttpResponse:
    player, path = present(request), next_path(request)
    context: dict[str, object] = {"player": player, "path": path, "minutes": handoffs.MINUTES}
    if player and request.method == "POST":
        return shown_once.redirect_with(request, player, handoffs.issue(player, path))
    if player and (secret := shown_once.secret_for(request, player)):
        # In the query, since proxies and logs keep paths.
        link = link_to(request, reverse("arrive", query={"key": secret}))
        context |= {"link": link, "qr": qr_code(link), "link_is_local": links_are_local(request)}
    return shown_once.render_once(request, "handoff/make_link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def arrive(request: HttpRequest) -> HttpResponse:
    """Opening the link only asks, since a chat app's robot opens it before its owner does."""
    if request.method == "POST":
        return HttpResponseRedirect(handoffs.redeem(request, request.POST.get("key", "")).path)
    secret = request.GET.get("key", "")
    handoff, player = handoffs.find(secret), present(request)
    context = {
        "key": secret,
        "handoff": handoff,
        "present": player,
        "games_left_behind": lists.own(player).count() if player else 0,
    }
    return render(request, "handoff/arrive.html", context)
