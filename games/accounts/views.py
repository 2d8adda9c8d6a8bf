"""The account pages."""

from collections.abc import AsyncIterator, Callable
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required, user_passes_test
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    StreamingHttpResponse,
)
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import actions, forms, handoffs, resets, shown_once
from games.accounts.data_export import zip_pieces
from games.core.database import downloads
from games.core.links import link_to, links_are_local, next_path
from games.core.qr import qr_code
from games.core.rate_limits import RateLimit
from games.core.text import one_line
from games.friends.seats import has_lost_seat
from games.matches.terms import Status
from games.players import members, sessions
from games.players.credentials import session_player
from games.players.models import Player, Token
from games.push.subscriptions import keeps_subscriptions
from games.relay.people import is_commentator
from games.tournaments.people import tournaments_of

SIGN_UPS = RateLimit(100, 10, _("new accounts"))
DOWNLOADS = RateLimit(10, 10, _("downloads of all your data"), per_address=False)
MOST_TOKENS = 20
FORMER_GUEST = "former_guest"
PASSWORD_CHANGED = _("Your password is changed, and other devices are logged out.")

# Guests are logged in too, so `login_required` admits them.
members_only = user_passes_test(lambda user: isinstance(user, Player) and user.is_member)


class LoggedInRequest(HttpRequest):
    user: Player


def form_page(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))


@form_page
@keeps_subscriptions
def sign_up(request: HttpRequest) -> HttpResponse:
    guest, form = session_player(request), forms.SignUpForm(request)
    if guest and guest.is_member:
        return redirect("account")
    elsewhere = sessions.keys_elsewhere(request, guest) if guest else []
    if not form.is_valid():
        context = {"form": form, "is_elsewhere": bool(elsewhere), "next": next_path(request)}
        context |= _at_stake(guest)
        return render(request, "accounts/sign_up.html", context)
    SIGN_UPS.spend(request)
    typed = form.cleaned_data
    email = typed.get("email", "")
    member = members.sign_up(guest or Player(), typed["name"], typed["password"], email)
    sessions.log_in(request, member, form.login_ends_at)
    messages.success(request, _("Welcome, %(name)s.") % {"name": member.name})
    if elsewhere:
        # Signing up ended those sessions, since someone else may be using them by now.
        sessions.tell_of_sign_up(elsewhere)
        messages.info(request, _("Your other devices are logged out. Log in there to go on."))
    return HttpResponseRedirect(next_path(request))


@form_page
def log_in(request: HttpRequest) -> HttpResponse:
    player, form = session_player(request), forms.LogInForm(request)
    if player and player.is_member and not form.is_bound:
        return HttpResponseRedirect(next_path(request))
    if form.is_valid():
        return _log_in(request, form.member, form.login_ends_at, next_path(request))
    return render(request, "accounts/log_in.html", {"form": form, "next": next_path(request)})


@form_page
@members_only
def guest_matches(request: LoggedInRequest) -> HttpResponse:
    member, guest, answer = request.user, _former_guest(request), request.POST.get("answer")
    if guest and answer not in ("move", "leave"):
        movable = actions.transferable(guest, member).exclude(status=Status.ABORTED).count()
        context = {"guest": guest, "movable": movable, "staying": _games_of(guest) - movable}
        return render(request, "accounts/guest_matches.html", context | _at_stake(guest))
    if guest and answer == "move":
        actions.move_matches(guest, member)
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
    context = {"next": next_path(request, "home"), **_at_stake(player)}
    return render(request, "accounts/log_out.html", context)


@method_decorator([form_page, members_only, keeps_subscriptions], name="dispatch")
class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    request: LoggedInRequest
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("account")
    success_message = PASSWORD_CHANGED

    def get_form(self, form_class: object = None) -> Any:
        return forms.ChangePasswordForm(self.request, self.request.user)


@form_page
def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = forms.ForgottenForm(request)
    if settings.SENDS_MAIL and form.is_valid():
        resets.mail_links(request, form.cleaned_data["who"])
        return redirect(reverse("forgotten_password", query={"sent": 1}))
    context = {"form": form, "sends_mail": settings.SENDS_MAIL, "is_sent": "sent" in request.GET}
    return render(request, "accounts/forgotten.html", context)


@form_page
@keeps_subscriptions
def reset_password(request: HttpRequest) -> HttpResponse:
    member = resets.member_for(request.GET.get("key", ""))
    form = forms.ResetPasswordForm(request, member)
    if not form.is_valid():
        return render(request, "accounts/reset_password.html", {"form": form, "member": member})
    form.save()
    messages.success(request, PASSWORD_CHANGED)
    return _log_in(request, member, form.login_ends_at, next_path(request))


@require_safe
@never_cache
@login_required
def account(request: LoggedInRequest) -> HttpResponse:
    context = {"former_guest": _former_guest(request), "sends_mail": settings.SENDS_MAIL}
    return render(request, "accounts/account.html", context)


@form_page
@members_only
def change_email(request: LoggedInRequest) -> HttpResponse:
    member = request.user
    form = forms.EmailForm(request, member, email=member.email)
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    member.email = form.cleaned_data["email"]
    member.save(update_fields=["email"])
    messages.success(request, _("Saved."))
    return redirect("account")


@form_page
@members_only
def tokens(request: LoggedInRequest) -> HttpResponse:
    member = request.user
    if "revoke" in request.POST:
        member.tokens.filter(digest=one_line(request.POST["revoke"])).delete()
        messages.success(request, _("That token no longer works."))
        return redirect("tokens")
    form = forms.TokenForm(request, member)
    if form.is_valid() and member.tokens.count() >= MOST_TOKENS:
        too_many = _("You can have at most %(most)d tokens. Revoke one first.")
        form.add_error(None, too_many % {"most": MOST_TOKENS})
    if form.is_valid():
        secret = Token.issue(member, form.cleaned_data["label"])
        return shown_once.redirect_with(request, member, secret)
    context = {
        "form": form,
        "secret": shown_once.secret_for(request, member),
        "tokens": member.tokens.order_by("-created_at"),
    }
    return shown_once.render_once(request, "accounts/tokens.html", context)


@form_page
@login_required
def delete_account(request: LoggedInRequest) -> HttpResponse:
    form = forms.ConfirmPasswordForm(request, request.user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    actions.delete_account(request.user)
    sessions.log_out(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


@require_safe
@never_cache
@login_required
def download_data(request: LoggedInRequest) -> StreamingHttpResponse:
    DOWNLOADS.spend(request, str(request.user.pk))
    headers = {
        "Content-Type": "application/zip",
        "Content-Disposition": 'attachment; filename="oware-data.zip"',
        "Content-Encoding": "identity",  # Or Django would compress each piece again.
    }
    return StreamingHttpResponse(_stream(request.user), headers=headers)


async def _stream(player: Player) -> AsyncIterator[bytes]:
    """Under ASGI, Django streams only an asynchronous iterator."""
    pieces = zip_pieces(player)
    while (piece := await downloads.run(lambda: next(pieces, None))) is not None:
        if piece:
            yield piece


@form_page
def handoff(request: HttpRequest) -> HttpResponse:
    player, path = session_player(request), next_path(request)
    form = forms.ConfirmPasswordForm(request, player) if player else None
    if player and form and form.is_valid():
        made = handoffs.issue(player, path, sessions.end_of(request.session))
        return shown_once.redirect_with(request, player, made)
    context = {"player": player, "form": form, "path": path, "minutes": handoffs.MINUTES}
    if player and (secret := shown_once.secret_for(request, player)):
        # The secret goes in the query, since proxies and logs keep paths.
        link = link_to(request, reverse("arrive", query={"key": secret}))
        context |= {"link": link, "qr": qr_code(link), "link_is_local": links_are_local(request)}
    return shown_once.render_once(request, "accounts/handoff_link.html", context)


@form_page
def arrive(request: HttpRequest) -> HttpResponse:
    """A GET only asks for confirmation, since chat apps fetch a link to preview it."""
    form = forms.SessionForm(request)
    if form.is_valid():
        link = handoffs.redeem(request.POST.get("key", ""))
        ends_at = link.login_ends_at or form.login_ends_at
        return _log_in(request, link.player, ends_at, link.path)
    secret = request.GET.get("key", "")
    link, player = handoffs.find(secret), session_player(request)
    context = {"key": secret, "handoff": link, "present": player, "form": form}
    # A member loses nothing yet: the next page offers them the guest's matches.
    losses = {} if link.player.is_member else _at_stake(player)
    return render(request, "accounts/handoff_arrive.html", context | losses)


def _log_in(
    request: HttpRequest, player: Player, ends_at: datetime | None, path: str
) -> HttpResponse:
    """Log in, then ask a member whether to take over what this browser's guest had."""
    guest = session_player(request)
    sessions.log_in(request, player, ends_at)
    if guest and player.is_member and any(_at_stake(guest).values()):
        request.session[FORMER_GUEST] = guest.pk
        return redirect(reverse("guest_matches", query={"next": path}))
    return HttpResponseRedirect(path)


def _at_stake(player: Player | None) -> dict[str, object]:
    """What a guest would lose by logging in or out, as template context. A member loses nothing.

    A login offers to merge the guest into the account only if something is at stake.
    """
    if player is None or player.is_member:
        return {}
    return {
        "games": _games_of(player),
        "tournaments": tournaments_of(player).order_by("name"),
        "studies": player.studies.count(),
        "has_lost_seat": has_lost_seat(player),
        "is_commentator": is_commentator(player),
    }


def _former_guest(request: HttpRequest) -> Player | None:
    """The guest who played here before the login, until the member has answered for them."""
    id = request.session.get(FORMER_GUEST)
    return Player.objects.filter(pk=id, username=None, is_active=True).first() if id else None


def _games_of(player: Player) -> int:
    return actions.matches_of(player).exclude(status=Status.ABORTED).count()
