"""The choices for a new match, which a cookie remembers for the next one of its kind."""

from typing import Any, Self

import msgspec
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from engine.game import RuleSet
from games.core.refusal import require_valid
from games.live.actions import Terms
from games.matches.clocks import ClockForm
from games.matches.levels import GENTLE, level_names
from games.matches.rule_sets import RulesField
from games.matches.terms import RULE_SET_NAMES, Origin, control_name

COOKIES = {
    Origin.FRIEND: "terms",
    Origin.COMPUTER: "terms_computer",
    Origin.ONE_DEVICE: "terms_one_device",
}
"""Three days a move with a parent is no reason to give the computer three days."""
LONGEST_FEN = 60
SIDES = {"random": _("Either"), "south": _("I go first"), "north": _("I go second")}
NAMED_SIDES = {**SIDES, "south": _("South"), "north": _("North")}


class NewMatchForm(ClockForm):
    rules = RulesField(required=False)
    side = forms.ChoiceField(
        label=_("Who starts"), choices={**SIDES, "both": ""}, initial="random", required=False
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
    def last(cls, request: HttpRequest, kind: Origin) -> Self:
        """The valid form that made the last match of this kind, or else the usual one."""
        choices = QueryDict(request.COOKIES.get(COOKIES[kind]), mutable=True)
        if not getattr(request.user, "is_member", False):
            choices.pop("rated", None)
        if not (form := cls(choices)).is_valid():
            form = cls(QueryDict())
            form.full_clean()
        return form

    @classmethod
    def remembered(cls, request: HttpRequest, kind: Origin) -> Self:
        return cls(initial=cls.last(request, kind).habits())

    @classmethod
    def posted(cls, request: HttpRequest) -> Self:
        """A form that does not ask for a level neither changes nor forgets it."""
        data = request.POST.copy()
        if not data.get("level"):
            data["level"] = str(cls.last(request, Origin.COMPUTER).chosen_level)
        return cls(data)

    def name_the_sides(self) -> None:
        """For a set position, in which either side may be the first to move."""
        self.fields["side"] = forms.ChoiceField(
            label=_("Your side"), choices=NAMED_SIDES, initial="random", required=False
        )

    @property
    def kind(self) -> Origin:
        if "computer" in self.data:
            return Origin.COMPUTER
        return Origin.ONE_DEVICE if "one_device" in self.data else Origin.FRIEND

    @property
    def chosen_level(self) -> int:
        return int(self.cleaned_data["level"] or GENTLE)

    def in_words(self) -> list[str]:
        """The clock and the rules, and whatever else is not as usual."""
        chosen = self.cleaned_data
        words = [control_name(self.control()), RULE_SET_NAMES[chosen["rules"] or RuleSet.QUICK]]
        words += [SIDES[chosen["side"]]] if chosen["side"] in ("south", "north") else []
        words += [_("Private")] if chosen["private"] else []
        words += [_("Rated")] if chosen["rated"] else []
        return [str(word) for word in words]

    def remember(self, response: HttpResponse) -> None:
        choices = urlencode(self.habits())
        response.set_cookie(
            COOKIES[self.kind], choices, settings.SESSION_COOKIE_AGE, samesite="Lax"
        )

    def terms(self) -> Terms:
        require_valid(self)
        terms = {
            name: value for name, value in self._chosen().items() if name in Terms.model_fields
        }
        terms["clock"] = msgspec.to_builtins(self.control())
        if "one_device" in self.data:
            terms["side"] = "both"
        if self.kind is Origin.COMPUTER:
            terms["computer"] = self.cleaned_data["level"]
        if self.kind is not Origin.FRIEND:
            terms["rated"] = False
        return Terms(**terms)

    def habits(self) -> dict[str, Any]:
        """A set position is for one match only, and so is the side that was taken in it."""
        chosen = self._chosen()
        if chosen.pop("fen", None):
            chosen.pop("side", None)
        return chosen

    def _chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value != ""}
