"""The field with which every form asks for a rule set."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.game import RuleSet
from games.matches.terms import RULE_SET_LINES, RULE_SET_NAMES


class RulesField(forms.ChoiceField):
    """templates/pages/home/rules_field.html draws it."""

    described = tuple((rules, RULE_SET_NAMES[rules], RULE_SET_LINES[rules]) for rules in RuleSet)

    def __init__(self, **options: Any) -> None:
        choices = list(RULE_SET_NAMES.items())
        super().__init__(label=_("Rules"), choices=choices, initial=RuleSet.QUICK, **options)
