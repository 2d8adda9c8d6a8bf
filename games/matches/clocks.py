"""The two ways to ask for a `TimeControl`: in a request to the API, and in a form."""

from typing import Annotated, Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from pydantic import Field, GetPydanticSchema, ValidatorFunctionWrapHandler, WrapValidator

from games.core.api import Body
from games.matches.terms import MOST_DAYS, MOST_INCREMENT, MOST_MINUTES, TimeControl, control_name

PRESETS = [TimeControl(60, 1), TimeControl(180, 2), TimeControl(420, 3), TimeControl(900, 5)]
_READY_MADE = {"none": None} | {control_name(control): control for control in PRESETS}
_DETAILS = {"minutes": "custom", "increment": "custom", "days": "days"}
"""Each field that counts for only one choice of clock, and that choice."""


class Minutes(Body):
    initial: int = Field(strict=True, ge=1, le=MOST_MINUTES * 60, description="Seconds")
    increment: int = Field(0, strict=True, ge=0, le=MOST_INCREMENT, description="Seconds")


class Days(Body):
    days: int = Field(strict=True, ge=1, le=MOST_DAYS)


def _parsed(given: object, validate: ValidatorFunctionWrapHandler) -> TimeControl:
    return given if isinstance(given, TimeControl) else TimeControl(**validate(given).model_dump())


Clock = Annotated[
    TimeControl,
    GetPydanticSchema(lambda _type, schema_of: schema_of(Minutes | Days)),
    WrapValidator(_parsed),
]
"""For a field of a request's body."""


def _clocks() -> dict[str, Any]:
    ready_made = {value: control_name(control) for value, control in _READY_MADE.items()}
    return ready_made | {"custom": _("Custom"), "days": _("Days a move")}


def _days() -> dict[int, str]:
    return {days: control_name(TimeControl(days=days)) for days in range(1, MOST_DAYS + 1)}


def _whole_number(label: Any, least: int, most: int, initial: int) -> forms.IntegerField:
    words = format_lazy(_("Give a whole number from {least} to {most}."), least=least, most=most)
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=most,
        initial=initial,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), words),
    )


class ClockForm(forms.Form):
    """templates/pages/home/clock_fields.html draws it."""

    clock = forms.ChoiceField(label=_("Clock"), choices=_clocks, initial="none", required=False)
    minutes = _whole_number(_("Minutes each"), 1, MOST_MINUTES, initial=10)
    increment = _whole_number(_("Seconds added a move"), 0, MOST_INCREMENT, initial=5)
    days = _whole_number(_("Time for each move"), 1, MOST_DAYS, initial=3)
    days.widget = forms.Select(choices=_days)  # type: ignore[arg-type]

    def clean(self) -> None:
        """Ignore errors in the fields of a clock that was not chosen."""
        for detail, clock in _DETAILS.items():
            if self.cleaned_data.get("clock") != clock:
                self.errors.pop(detail, None)

    def control(self) -> TimeControl | None:
        """The chosen clock. Call it only on a valid form."""
        chosen = self.cleaned_data
        if chosen["clock"] == "custom":
            return TimeControl(chosen["minutes"] * 60, chosen["increment"])
        if chosen["clock"] == "days":
            return TimeControl(days=chosen["days"])
        return _READY_MADE.get(chosen["clock"])
