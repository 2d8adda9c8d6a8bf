"""Continuing on another device: the page that makes the link, and the page that it opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts.forms import ConfirmedForm, EnteringForm
from games.accounts.views.entering import at_stake, enter
from games.core.links import link_to, links_are_local, next_path
from games.core.qr import qr_code
from games.players import handoffs, sessions, shown_once
from games.players.credentials import session_player


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def make_link(request: HttpRequest) -> HttpResponse:
    player, path = session_player(request), next_path(request)
    form = ConfirmedForm(request, player) if player else None
    if player and form and form.is_valid():
        made = handoffs.issue(player, path, sessions.end_of(request.session))
        return shown_once.redirect_with(request, player, made)
    context = {"player": player, "form": form, "path": path, "minutes": handoffs.MINUTES}
    if player and (secret := shown_once.secret_for(request, player)):
        # In the query, since proxies and logs keep paths.
        link = link_to(request, reverse("arrive", query={"key": secret}))
        context |= {"link": link, "qr": qr_code(link), "link_is_local": links_are_local(request)}
    return shown_once.render_once(request, "accounts/handoff_link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def arrive(request: HttpRequest) -> HttpResponse:
    """Opening the link only asks, since a chat app's robot opens it before its owner does."""
    form = EnteringForm(request)
    if form.is_valid():
        handoff = handoffs.redeem(request.POST.get("key", ""))
        ends_at = handoff.login_ends_at or form.login_ends_at
        return enter(request, handoff.player, ends_at, handoff.path)
    secret = request.GET.get("key", "")
    handoff, player = handoffs.find(secret), session_player(request)
    context = {"key": secret, "handoff": handoff, "present": player, "form": form}
    # A member is asked afterwards whether to take them over.
    losses = {} if handoff.player.is_member else at_stake(player)
    return render(request, "accounts/handoff_arrive.html", context | losses)
