"""The form for a new tournament."""

from datetime import timedelta, timezone

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.refusal import require_valid
from games.matches.clocks import ClockForm
from games.matches.rule_sets import RulesField
from games.matches.terms import ChatMode
from games.players.spelling import LONGEST_NAME
from games.tournaments.actions import Plan
from games.tournaments.terms import LONGEST_TITLE, MOST_ROUNDS, System

WIDEST_OFFSET = 15 * 60
USUAL = {
    "clock": "7+3",
    "rules": "quick",
    "system": "swiss",
    "rounds": 5,
    "pace": "automatic",
    "chat": "phrases",
    "first_move_seconds": "60",
}
CHATS = {ChatMode.PHRASES: _("Phrases only"), ChatMode.ON: _("Free text"), ChatMode.OFF: _("Off")}
FIRST_MOVES = {"60": _("1 min"), "120": _("2 min"), "300": _("5 min"), "600": _("10 min")}
PACES = {"automatic": _("By themselves"), "manual": _("When I start them")}


class NewTournamentForm(ClockForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_TITLE)
    host_name = forms.CharField(label=_("Your name"), max_length=LONGEST_NAME, required=False)
    rules = RulesField()
    system = forms.ChoiceField(label=_("Pairing"), choices=System.choices)
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)
    pace = forms.ChoiceField(label=_("Later rounds start"), choices=PACES)
    chat = forms.ChoiceField(label=_("Chat"), choices=list(CHATS.items()), required=False)
    first_move_seconds = forms.TypedChoiceField(
        label=_("Time for a first move"), choices=FIRST_MOVES, coerce=int, required=False
    )
    public = forms.BooleanField(required=False)
    starts_at = forms.DateTimeField(
        label=_("Start time (optional)"), input_formats=["%Y-%m-%dT%H:%M"], required=False
    )
    utc_offset = forms.IntegerField(
        label=_("Time zone"), min_value=-WIDEST_OFFSET, max_value=WIDEST_OFFSET, required=False
    )
    """Minutes by which the host's clock is ahead of UTC."""

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("system") == System.ROUND_ROBIN:
            self.errors.pop("rounds", None)

    def plan(self) -> Plan:
        require_valid(self)
        chosen = self.cleaned_data
        zone = timezone(timedelta(minutes=chosen["utc_offset"] or 0))
        control = self.control()
        has_days = control is not None and control.days
        return Plan(
            name=chosen["name"],
            rules=chosen["rules"],
            clock=control,
            system=chosen["system"],
            rounds=chosen.get("rounds", USUAL["rounds"]),
            starts_at=chosen["starts_at"] and chosen["starts_at"].replace(tzinfo=zone),
            manual=chosen["pace"] == "manual",
            private=not chosen["public"],
            chat=chosen["chat"] or ChatMode.PHRASES,
            first_move_seconds=None if has_days else chosen["first_move_seconds"] or None,
            host_name=chosen["host_name"],
        )
