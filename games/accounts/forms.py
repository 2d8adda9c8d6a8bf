"""The forms of the account pages.

Django's own ask for a new password twice, and check the old one with no rate limit, so these are
built on the parts under them: `SetPasswordMixin` and `authenticate`.
"""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.forms import SetPasswordMixin
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.core.refusal import Refusal
from games.core.text import one_line
from games.players import names, sessions
from games.players.models import LONGEST_LABEL, Player
from games.players.sessions import has_just_logged_in
from games.players.spelling import LONGEST_KEY, clean_member_name

LONGEST_PASSWORD = 200


def _name(**options: Any) -> forms.CharField:
    typing = {"autocomplete": "username", "autocapitalize": "words", "spellcheck": "false"}
    widget = forms.TextInput(typing)
    return forms.CharField(label=_("Name"), max_length=LONGEST_KEY, widget=widget, **options)


class _Password(forms.CharField):
    def __init__(self, label: Promise, autocomplete: str = "current-password", **options: Any):
        options |= {"label": label, "widget": forms.PasswordInput({"autocomplete": autocomplete})}
        super().__init__(strip=False, max_length=LONGEST_PASSWORD, **options)


class _Line(forms.CharField):
    """Normalises the text before its length is checked, since that can make it longer."""

    def to_python(self, value: Any) -> str:
        return one_line(value or "")


def _new_password(label: Promise) -> _Password:
    return _Password(label, "new-password", help_text=_("At least 8 characters."))


def _email() -> forms.EmailField:
    return forms.EmailField(
        label=_("E-mail (optional)"),
        help_text=_("Used only if you forget your password."),
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class Form(forms.Form):
    """Binds itself to the request's data, if the request is a POST."""

    def __init__(self, request: HttpRequest, **initial: str) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(data, initial=initial, label_suffix="")
        self.request = request
        for field in self.fields.values():
            if not isinstance(field, forms.BooleanField):
                field.widget.attrs["class"] = "input"


class SessionForm(Form):
    """The base of the forms that log in. Its last field asks whether the computer is shared."""

    temporary = forms.BooleanField(
        label=_("This is a shared computer"),
        help_text=format_lazy(
            _("Tick it to be logged out when the browser closes, or after {hours} hours."),
            hours=sessions.TEMPORARY_HOURS,
        ),
        required=False,
    )

    def __init__(self, request: HttpRequest, **initial: str) -> None:
        super().__init__(request, **initial)
        self.fields["temporary"] = self.fields.pop("temporary")
        self.fields["temporary"].initial = request.session.get_expire_at_browser_close()

    @property
    def login_ends_at(self) -> datetime | None:
        if not self.cleaned_data["temporary"]:
            return None
        return timezone.now() + timedelta(hours=sessions.TEMPORARY_HOURS)


class LogInForm(SessionForm):
    name = _name()
    password = _Password(_("Password"))
    member: Player

    def clean(self) -> None:
        if self.errors:
            return
        name, password = self.cleaned_data["name"], self.cleaned_data["password"]
        member = authenticate(self.request, username=name, password=password)
        if member is None:
            raise forms.ValidationError(_("That name and password match no open account."))
        self.member = member


class SignUpForm(SetPasswordMixin, SessionForm):  # type: ignore[type-arg]
    name = _name(help_text=_("Other players see it, and it cannot be changed later."))
    password = _new_password(_("Password"))
    email = _email()

    def __init__(self, request: HttpRequest, **initial: str) -> None:
        super().__init__(request, **initial)
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_name(self) -> str:
        try:
            name = clean_member_name(self.cleaned_data["name"])
            names.require_free(name)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.explanation().message) from None
        return name

    def clean(self) -> None:
        self.validate_password_for_user(Player(name=self.cleaned_data.get("name", "")), "password")


class ConfirmPasswordForm(Form):
    """Asks a member for their password, since the browser may have been left logged in."""

    password = _Password(_("Your password"))

    def __init__(self, request: HttpRequest, player: Player, **initial: str) -> None:
        super().__init__(request, **initial)
        self.user = player
        if not player.is_member:
            del self.fields["password"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not authenticate(self.request, username=self.user.username, password=password):
            raise forms.ValidationError(_("That is not your password."))
        return password


class NewPasswordForm(SetPasswordMixin, Form):  # type: ignore[type-arg]
    new_password = _new_password(_("New password"))
    user: Player

    def clean(self) -> None:
        self.validate_password_for_user(self.user, "new_password")

    def save(self) -> None:
        self.set_password_and_save(self.user, "new_password", commit=False)
        # Saving every field could reopen an account that was closed meanwhile.
        self.user.save(update_fields=["password"])


class ChangePasswordForm(ConfirmPasswordForm, NewPasswordForm):
    field_order = ["password", "new_password"]


class ResetPasswordForm(SessionForm, NewPasswordForm):
    def __init__(self, request: HttpRequest, member: Player) -> None:
        super().__init__(request)
        self.user = member


class EmailForm(ConfirmPasswordForm):
    email = _email()
    field_order = ["email", "password"]


class ForgottenForm(Form):
    who = forms.CharField(label=_("Name or e-mail"), max_length=254)


class TokenForm(ConfirmPasswordForm):
    label = _Line(label=_("What is it for?"), max_length=LONGEST_LABEL)
    field_order = ["label", "password"]

    def __init__(self, request: HttpRequest, member: Player) -> None:
        super().__init__(request, member)
        if has_just_logged_in(request):
            del self.fields["password"]
