"""The terms of a seek or a challenge, as a page asks for them."""

from django import forms

from games.core.refusal import require_valid
from games.lobby.seeks import SeekTerms
from games.matches.clocks import ClockForm
from games.matches.rule_sets import RulesField

USUAL_CLOCK = "7+3"
"""Strangers need a clock, and the fewer clocks they choose among, the sooner they meet."""


class SeekForm(ClockForm):
    rules = RulesField()
    rated = forms.BooleanField(required=False)

    def terms(self) -> SeekTerms:
        require_valid(self)
        chosen = self.cleaned_data
        return SeekTerms(rules=chosen["rules"], clock=self.control(), rated=chosen["rated"])
