"""The scorer's forms."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.refusal import require_valid
from games.matches.rule_sets import RulesField
from games.players.spelling import LONGEST_NAME
from games.relay.scoring import LONGEST_EVENT, Billing, RelayTerms


def _line() -> forms.TextInput:
    return forms.TextInput({"class": "input", "autocomplete": "off"})


class BillingForm(forms.Form):
    south = forms.CharField(
        label=_("South, who moves first"), max_length=LONGEST_NAME, widget=_line()
    )
    north = forms.CharField(label=_("North"), max_length=LONGEST_NAME, widget=_line())
    event = forms.CharField(
        label=_("Event (optional)"), max_length=LONGEST_EVENT, required=False, widget=_line()
    )

    def billing(self) -> Billing:
        require_valid(self)
        return Billing(**self.cleaned_data)


class NewRelayForm(BillingForm):
    rules = RulesField()
    listed = forms.BooleanField(required=False)

    def terms(self) -> RelayTerms:
        require_valid(self)
        chosen = dict(self.cleaned_data)
        return RelayTerms(private=not chosen.pop("listed"), **chosen)
