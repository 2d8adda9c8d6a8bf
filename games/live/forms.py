"""The choices for a new match, which a cookie remembers for the next one."""

from typing import Any, Self

import msgspec
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from games.core.refusal import require_valid
from games.live.actions import Terms
from games.matches.clocks import ClockForm
from games.matches.levels import GENTLE, level_names
from games.matches.terms import RULE_SET_NAMES

COOKIE = "terms"
LONGEST_FEN = 60
SIDES = {"random": _("Either"), "south": _("South, first"), "north": _("North, second")}


class NewMatchForm(ClockForm):
    rules = forms.ChoiceField(
        label=_("Rules"), choices=list(RULE_SET_NAMES.items()), initial="quick", required=False
    )
    side = forms.ChoiceField(
        label=_("Your side"), choices={**SIDES, "both": ""}, initial="random", required=False
    )
    level = forms.TypedChoiceField(
        label=_("The computer's level"),
        choices=level_names,
        coerce=int,
        initial=GENTLE,
        required=False,
    )
    private = forms.BooleanField(required=False)
    rated = forms.BooleanField(required=False)
    fen = forms.CharField(label=_("Position as text (FEN)"), max_length=LONGEST_FEN, required=False)

    @classmethod
    def remembered(cls, request: HttpRequest) -> Self:
        last = cls(QueryDict(request.COOKIES.get(COOKIE)))
        return cls(initial=last._habits() if last.is_valid() else {})

    @classmethod
    def posted(cls, request: HttpRequest) -> Self:
        """A form that does not ask for a level neither changes nor forgets it."""
        data = request.POST.copy()
        if not data.get("level"):
            data["level"] = str(cls.remembered(request)["level"].initial)
        return cls(data)

    def remember(self, response: HttpResponse) -> None:
        choices = urlencode(self._habits())
        response.set_cookie(COOKIE, choices, settings.SESSION_COOKIE_AGE, samesite="Lax")

    def terms(self) -> Terms:
        require_valid(self)
        terms = {
            name: value for name, value in self._chosen().items() if name in Terms.model_fields
        }
        terms["clock"] = msgspec.to_builtins(self.control())
        if "one_device" in self.data:
            terms["side"] = "both"
        if "computer" in self.data:
            terms["computer"] = self.cleaned_data["level"]
        if "one_device" in self.data or "computer" in self.data:
            # The three buttons share their options, and this one is for a friend alone.
            terms["rated"] = False
        return Terms(**terms)

    def _habits(self) -> dict[str, Any]:
        """A set position is for one match only."""
        return {name: value for name, value in self._chosen().items() if name != "fen"}

    def _chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value != ""}
