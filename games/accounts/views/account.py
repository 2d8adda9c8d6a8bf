"""The account's own page, its e-mail address, its tokens and its deletion."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import transfers
from games.accounts.forms import ConfirmedForm, EmailForm, TokenForm
from games.accounts.views.access import for_members, for_players
from games.accounts.views.entering import former_guest
from games.core.text import one_line
from games.players import sessions, shown_once
from games.players.models import Player, Token

MOST_TOKENS = 20


@require_safe
@for_players
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    context = {"former_guest": former_guest(request), "sends_mail": settings.SENDS_MAIL}
    return render(request, "accounts/account.html", context)


@for_members
def email(request: HttpRequest, member: Player) -> HttpResponse:
    form = EmailForm(request, member, email=member.email)
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    member.email = form.cleaned_data["email"]
    member.save(update_fields=["email"])
    messages.success(request, _("Saved."))
    return redirect("account")


@for_members
def tokens(request: HttpRequest, member: Player) -> HttpResponse:
    if "revoke" in request.POST:
        member.tokens.filter(digest=one_line(request.POST["revoke"])).delete()
        messages.success(request, _("That token no longer works."))
        return redirect("tokens")
    form = TokenForm(request, member)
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


@for_players
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmedForm(request, player)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    transfers.delete_account(player)
    sessions.log_out(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
