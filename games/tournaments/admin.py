"""Tournaments in Django's admin."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.core.admin import Moderation
from games.players.names import shown_name
from games.tournaments.models import Tournament, changing


@admin.register(Tournament)
class Tournaments(Moderation):
    list_display = ["name", "hosted_by"]
    fields = ["name", "hosted_by"]
    list_select_related = ["host"]
    ordering = ["-created_at"]
    search_fields = ["name", "=id"]
    actions = ["hide_name"]

    @admin.display(description=_("host"), ordering="host")
    def hosted_by(self, tournament: Tournament) -> str | None:
        return shown_name(tournament.host.name) if tournament.host else None

    @admin.action(description=_("Hide the name"))
    def hide_name(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for one in tournaments:
            with changing(one.id) as tournament:
                tournament.name = gettext("Tournament")
        self.message_user(request, _("Hidden: %d") % len(tournaments))
