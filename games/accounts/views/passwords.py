"""Changing a password, and choosing a new one after forgetting it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import resets
from games.accounts.forms import ForgottenForm, PasswordForm, ResetForm
from games.accounts.views.access import for_members, form_page
from games.accounts.views.entering import enter
from games.core.links import next_path
from games.players.models import Player


@for_members
def change(request: HttpRequest, member: Player) -> HttpResponse:
    form = PasswordForm(request, member)
    if not form.is_valid():
        return render(request, "accounts/change_password.html", {"form": form})
    _set_password(request, member, form.cleaned_data["new_password"])
    update_session_auth_hash(request, member)
    return redirect("account")


@form_page
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request)
    if settings.SENDS_MAIL and form.is_valid():
        resets.mail_links(request, form.cleaned_data["who"])
        return redirect(reverse("forgotten_password", query={"sent": 1}))
    context = {"form": form, "sends_mail": settings.SENDS_MAIL, "is_sent": "sent" in request.GET}
    return render(request, "accounts/forgotten.html", context)


@form_page
def reset(request: HttpRequest) -> HttpResponse:
    member = resets.member_for(request.GET.get("key", ""))
    form = ResetForm(request, member)
    if not form.is_valid():
        return render(request, "accounts/reset_password.html", {"form": form, "member": member})
    _set_password(request, member, form.cleaned_data["new_password"])
    return enter(request, member, form.login_ends_at, next_path(request))


def _set_password(request: HttpRequest, member: Player, password: str) -> None:
    member.set_password(password)
    member.save(update_fields=["password"])
    messages.success(request, _("Your password is changed, and other devices are logged out."))
