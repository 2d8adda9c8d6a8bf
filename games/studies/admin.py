"""Shared studies in Django's admin. A host is not shown those that are private."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from games.core.admin import Moderation
from games.studies.models import Study


@admin.register(Study)
class SharedStudies(Moderation):
    list_display = ["__str__", "saved_at", "is_taken_down"]
    fields = ["author", "link", "said", "saved_at", "is_taken_down"]
    list_filter = ["is_taken_down"]
    list_select_related = ["author"]
    search_fields = ["author__name", "=match__id", "=secret"]
    actions = ["take_down", "put_back"]

    def actions_for(self, study: Study) -> list[str]:
        return ["put_back" if study.is_taken_down else "take_down"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Study]:
        return super().get_queryset(request).exclude(secret=None)

    @admin.display(description=_("link"))
    def link(self, study: Study) -> str:
        return format_html('<a href="{0}">{0}</a>', study.shared_path or "")

    @admin.display(description=_("comments"))
    def said(self, study: Study) -> str:
        return format_html_join("", "<p>{}</p>", ([text] for text in study.comments.values()))

    @admin.action(description=_("Take the study down"))
    def take_down(self, request: HttpRequest, studies: QuerySet[Study]) -> None:
        self.message_user(request, _("Hidden: %d") % studies.update(is_taken_down=True))

    @admin.action(description=_("Let the study be shared again"))
    def put_back(self, request: HttpRequest, studies: QuerySet[Study]) -> None:
        self.message_user(request, _("Shown: %d") % studies.update(is_taken_down=False))
