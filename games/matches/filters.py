"""The filters of a history, as its page's address and the API take them."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.db.models import Q
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from engine.outcome import Reason
from engine.position import Side
from games.core.refusal import require_valid
from games.core.text import one_line
from games.matches.clocks import PRESETS
from games.matches.models import EPOCH
from games.matches.opponents import Opponent
from games.matches.terms import RULE_SET_NAMES, Millis, Origin, Status, control_name
from games.players.spelling import LONGEST_NAME

_RESULTS = {"win": _("Won"), "draw": _("Drawn"), "loss": _("Lost")}
_PRESETS = {control_name(control): control for control in PRESETS}
_CLOCKS = {
    "none": _("No clock"),
    "minutes": _("Any in minutes"),
    **{name: name for name in _PRESETS},
    "days": _("Days a move"),
}
_CLOCK_CONDITIONS = {
    "none": Q(clock_initial=None, clock_days=None),
    "minutes": Q(clock_initial__isnull=False),
    "days": Q(clock_days__isnull=False),
    **{
        name: Q(clock_initial=control.initial, clock_increment=control.increment)
        for name, control in _PRESETS.items()
    },
}


class _Choice(forms.ChoiceField):
    def __init__(self, label: Any, choices: dict[Any, Any]) -> None:
        words = format_lazy(_("Choose one of: {values}."), values=", ".join(choices))
        super().__init__(
            label=label,
            choices={"": _("Any")} | choices,
            required=False,
            error_messages={"invalid_choice": words},
        )
        self.widget.attrs["class"] = "input"

    def to_python(self, value: Any) -> str:
        """The plus of a hand-typed `clock=3+2` arrives as a space."""
        return str(super().to_python(value)).replace(" ", "+")


def _day(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date", "class": "input"}),
        error_messages={"invalid": _("Give a date like 2026-03-06.")},
    )


def _moment(day: date, clock: time, zone: tzinfo) -> Millis:
    return (datetime.combine(day, clock, zone) - EPOCH) // timedelta(milliseconds=1)


class Filters(forms.Form):
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        widget=forms.TextInput(
            {"class": "input", "autocomplete": "off", "maxlength": LONGEST_NAME + 2}
        ),
    )
    result = _Choice(_("Result"), _RESULTS)
    rules = _Choice(_("Rules"), RULE_SET_NAMES)
    clock = _Choice(_("Clock"), _CLOCKS)
    since = _day(_("From"))
    until = _day(_("To"))

    def clean_opponent(self) -> Opponent | None:
        opponent = Opponent.typed(self.cleaned_data["opponent"])
        MaxLengthValidator(LONGEST_NAME)(opponent.name)
        name = one_line(opponent.name)
        return Opponent(name, opponent.is_whole) if name else None

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The last day comes before the first."))

    def checked(self) -> "Filters":
        """Raise a refusal if the filters are not valid, for callers that show no form."""
        require_valid(self, "bad_filter", labelled=False)
        return self

    def of_terms(self) -> Q:
        """What the filters ask of a match, whichever side the player had."""
        chosen = self.cleaned_data
        condition = _CLOCK_CONDITIONS.get(chosen["clock"], Q())
        if chosen["rules"]:
            condition &= Q(rules=chosen["rules"])
        return condition

    def of_days(self, zone: tzinfo) -> Q:
        condition = Q()
        if since := self.cleaned_data["since"]:
            condition &= Q(started_at__gte=_moment(since, time.min, zone))
        if until := self.cleaned_data["until"]:
            condition &= Q(started_at__lte=_moment(until, time.max, zone))
        return condition

    def of_result(self, side: Side | None) -> Q:
        """A player with no side, or with both, has draws but neither wins nor losses."""
        result = self.cleaned_data["result"]
        if not result:
            return Q()
        if result == "draw":
            return Q(status=Status.FINISHED, winner="") & ~Q(reason=Reason.UNFINISHED)
        if side is None:
            return Q(pk__in=[])
        return Q(winner=side if result == "win" else side.opponent) & ~Q(origin=Origin.ONE_DEVICE)
