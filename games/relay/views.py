"""The pages round a relayed game: starting one, the scorer's desk, and the commentator's link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.core.links import links_are_local
from games.core.refusal import Refusal
from games.live.match import LiveMatch
from games.matches.terms import Origin
from games.players.credentials import known_actor, session_player, viewer
from games.relay import appointments, roles, scoring
from games.relay.commentary import LONGEST_REMARK
from games.relay.forms import BillingForm, NewRelayForm
from games.relay.messages import allows_remarks

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def panel(request: HttpRequest, match: LiveMatch) -> dict[str, object]:
    """What templates/relay/panel.html needs, for the match page."""
    if match.origin is not Origin.RELAY:
        return {}
    player = session_player(request)
    relay = roles.find(match.id) if player else None
    facts = {
        "role": relay and roles.role_of(relay, player),
        "appointment": relay and relay.appointment,
        "longest_remark": LONGEST_REMARK if allows_remarks() else 0,
    }
    return {"relay": facts}


@page_with_form
@never_cache
def new_relay(request: HttpRequest) -> HttpResponse:
    form = NewRelayForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        try:
            match, _scorer, _token = scoring.start(request, form.terms())
            return redirect("match", match.id)
        except Refusal as refusal:
            messages.warning(request, refusal.explanation().message)
    return render(request, "relay/new.html", {"form": form}, status=422 if form.is_bound else 200)


@page_with_form
@never_cache
def desk(request: HttpRequest, id: str) -> HttpResponse:
    relay = roles.find(id)
    roles.require_scorer(relay, viewer(request))
    if request.method == "POST":
        try:
            return _change_at_desk(request, id)
        except Refusal as refusal:
            messages.warning(request, refusal.explanation().message)
            return redirect("relay_desk", id)
    match = relay.match
    billing = {"south": match.south_name, "north": match.north_name, "event": match.event}
    context = {
        "relay": relay,
        "form": BillingForm(initial=billing),
        "link": appointments.open_link(request, relay),
        "link_is_local": links_are_local(request),
        "preview": {"message": _("This link makes you the commentator of our game of Oware:")},
    }
    return render(request, "relay/desk.html", context)


def _change_at_desk(request: HttpRequest, id: str) -> HttpResponse:
    player = known_actor(request)
    if "appoint" in request.POST:
        appointments.issue(id, player)
    elif "revoke" in request.POST:
        appointments.revoke(id, player)
    else:
        scoring.rebill(id, player, BillingForm(request.POST).billing())
        return redirect("match", id)
    return redirect("relay_desk", id)


@page_with_form
@never_cache
def commentate(request: HttpRequest, id: str) -> HttpResponse:
    """A GET only asks for confirmation, since chat apps fetch a link to preview it."""
    relay, key, player = roles.find(id), request.GET.get("key", ""), viewer(request)
    try:
        appointments.require_usable(relay, key, player)
        if request.method == "POST":
            appointments.accept(request, id, key)
        elif roles.role_of(relay, player) is None:
            return render(request, "relay/commentate.html", {"match": relay.match})
    except Refusal as refusal:
        messages.warning(request, refusal.explanation().message)
    return redirect("match", id)
