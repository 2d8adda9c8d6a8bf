"""Signing up, logging in and logging out."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.accounts import seats, successions
from games.accounts.forms import LogInForm, SignUpForm
from games.accounts.views.access import for_members, form_page
from games.links import next_path
from games.matches.terms import Status
from games.players import members
from games.players.credentials import present
from games.players.models import Player
from games.rate_limits import RateLimit

SIGN_UPS = RateLimit(100, 10, _("new accounts"))
FORMER_GUEST = "former_guest"


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    guest, form = present(request), SignUpForm(request)
    if guest and guest.is_member:
        return redirect("account")
    if not form.is_valid():
        context = {"form": form, "games": _games_of(guest), "next": next_path(request)}
        return render(request, "accounts/sign_up.html", context)
    SIGN_UPS.spend(request)
    typed = form.cleaned_data
    email = typed.get("email", "")
    member = members.sign_up(guest or Player(), typed["name"], typed["password"], email)
    login(request, member)
    messages.success(request, _("Welcome, %(name)s.") % {"name": member.name})
    return HttpResponseRedirect(next_path(request))


@form_page
def log_in(request: HttpRequest) -> HttpResponse:
    player, form = present(request), LogInForm(request)
    if player and player.is_member and not form.is_bound:
        return HttpResponseRedirect(next_path(request))
    if form.is_valid():
        return enter(request, form.member)
    return render(request, "accounts/log_in.html", {"form": form, "next": next_path(request)})


def enter(request: HttpRequest, member: Player) -> HttpResponse:
    """Log in, and ask about the matches of the guest who was here."""
    guest = present(request)
    login(request, member)
    if guest and not guest.is_member and _games_of(guest):
        request.session[FORMER_GUEST] = guest.pk
        return redirect(reverse("guest_matches", query={"next": next_path(request)}))
    return HttpResponseRedirect(next_path(request))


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
        return render(request, "accounts/guest_matches.html", context)
    if guest and answer == "move":
        successions.move_matches(guest, member)
        messages.success(request, _("Those games are in your account now."))
    if answer:
        request.session.pop(FORMER_GUEST, None)
    return HttpResponseRedirect(next_path(request))


@form_page
def log_out(request: HttpRequest) -> HttpResponse:
    """For a guest, this is "Not you?"."""
    player = present(request)
    if request.method == "POST":
        leave(request)
        return HttpResponseRedirect(next_path(request, "home"))
    if player is None:
        return redirect("home")
    context = {"games": _games_of(player), "next": next_path(request, "home")}
    return render(request, "accounts/log_out.html", context)


def leave(request: HttpRequest) -> None:
    logout(request)
    # The old secret would find the last guest again.
    rotate_token(request)


def _games_of(player: Player | None) -> int:
    return seats.matches_of(player).exclude(status=Status.ABORTED).count() if player else 0
