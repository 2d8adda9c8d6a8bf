"""Tournaments in Django's admin."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core.admin import Moderation
from games.tournaments.models import Tournament, changing

HIDDEN_TITLE = "Tournament"


@admin.register(Tournament)
class Tournaments(Moderation):
    list_display = ["name", "host"]
    fields = ["name", "host"]
    list_select_related = ["host"]
    ordering = ["-created_at"]
    search_fields = ["name", "=id"]
    actions = ["hide_name"]

    @admin.action(description=_("Hide the name"))
    def hide_name(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for one in tournaments:
            with changing(one.id) as tournament:
                tournament.name = HIDDEN_TITLE
        self.message_user(request, _("Hidden: %d") % len(tournaments))
