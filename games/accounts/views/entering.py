"""Signing up, logging in and logging out."""

from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.accounts import seats, transfers
from games.accounts.forms import LogInForm, SignUpForm
from games.accounts.views.access import for_members, form_page
from games.core.links import next_path
from games.core.rate_limits import RateLimit
from games.matches.terms import Status
from games.players import members, sessions
from games.players.credentials import session_player
from games.players.models import Player
from games.tournaments.people import tournaments_of

SIGN_UPS = RateLimit(100, 10, _("new accounts"))
FORMER_GUEST = "former_guest"


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    guest, form = session_player(request), SignUpForm(request)
    if guest and guest.is_member:
        return redirect("account")
    elsewhere = sessions.keys_elsewhere(request, guest) if guest else []
    if not form.is_valid():
        context = {"form": form, "is_elsewhere": bool(elsewhere), "next": next_path(request)}
        context |= at_stake(guest)
        return render(request, "accounts/sign_up.html", context)
    SIGN_UPS.spend(request)
    typed = form.cleaned_data
    email = typed.get("email", "")
    member = members.sign_up(guest or Player(), typed["name"], typed["password"], email)
    sessions.log_in(request, member, form.login_ends_at)
    messages.success(request, _("Welcome, %(name)s.") % {"name": member.name})
    if elsewhere:
        # Anyone may be at those browsers by now, and none has shown that it knows the password.
        sessions.tell_of_sign_up(elsewhere)
        messages.info(request, _("Your other devices are logged out. Log in there to go on."))
    return HttpResponseRedirect(next_path(request))


@form_page
def log_in(request: HttpRequest) -> HttpResponse:
    player, form = session_player(request), LogInForm(request)
    if player and player.is_member and not form.is_bound:
        return HttpResponseRedirect(next_path(request))
    if form.is_valid():
        return enter(request, form.member, form.login_ends_at, next_path(request))
    return render(request, "accounts/log_in.html", {"form": form, "next": next_path(request)})


def enter(
    request: HttpRequest, player: Player, ends_at: datetime | None, path: str
) -> HttpResponse:
    """Log in, and ask a member about the matches and tournaments of the guest who was here."""
    guest = session_player(request)
    sessions.log_in(request, player, ends_at)
    if guest and player.is_member and any(at_stake(guest).values()):
        request.session[FORMER_GUEST] = guest.pk
        return redirect(reverse("guest_matches", query={"next": path}))
    return HttpResponseRedirect(path)


def at_stake(player: Player | None) -> dict[str, object]:
    """What a browser loses with its guest, for a template. A member can always log in again."""
    if player is None or player.is_member:
        return {}
    return {"games": _games_of(player), "tournaments": tournaments_of(player).order_by("name")}


def former_guest(request: HttpRequest) -> Player | None:
    """Who played in this browser before the login, until their matches are taken or left."""
    id = request.session.get(FORMER_GUEST)
    return Player.objects.filter(pk=id, username=None, is_active=True).first() if id else None


@for_members
def guest_matches(request: HttpRequest, member: Player) -> HttpResponse:
    guest, answer = former_guest(request), request.POST.get("answer")
    if guest and answer not in ("move", "leave"):
        movable = seats.transferable(guest, member).exclude(status=Status.ABORTED).count()
        context = {"guest": guest, "movable": movable, "staying": _games_of(guest) - movable}
        return render(request, "accounts/guest_matches.html", context | at_stake(guest))
    if guest and answer == "move":
        transfers.move_matches(guest, member)
        messages.success(request, _("That is all in your account now."))
    if answer:
        request.session.pop(FORMER_GUEST, None)
    return HttpResponseRedirect(next_path(request))


@form_page
def log_out(request: HttpRequest) -> HttpResponse:
    """For a guest, this is "Not you?"."""
    player = session_player(request)
    if request.method == "POST":
        sessions.log_out(request)
        return HttpResponseRedirect(next_path(request, "home"))
    if player is None:
        return redirect("home")
    context = {"next": next_path(request, "home"), **at_stake(player)}
    return render(request, "accounts/log_out.html", context)


def _games_of(player: Player) -> int:
    return seats.matches_of(player).exclude(status=Status.ABORTED).count()
