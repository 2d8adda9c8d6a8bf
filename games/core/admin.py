"""Moderation in Django's admin. Rows are read-only there, and only actions change them."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from games.core.text import one_line

admin.site.site_header = admin.site.site_title = _("Oware moderation")
admin.site.index_title = _("Players and chat")
admin.site.unregister(Group)


class Moderation(admin.ModelAdmin):  # type: ignore[type-arg]
    ordering = ["-id"]
    show_full_result_count = False
    change_form_template = "admin/moderate.html"

    def actions_for(self, row: Any) -> list[str]:
        """The actions that a row's own page has buttons for."""
        return [str(action) for action in self.actions or ()]

    def change_view(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        """A button on a row's page runs the list's action, and leads back to that page."""
        if request.method == "POST":
            self.response_action(request, self.get_queryset(request))
            return HttpResponseRedirect(request.get_full_path())
        page = super().change_view(request, *arguments, **options)
        if isinstance(page, TemplateResponse) and page.context_data:
            page.context_data["buttons"] = {
                action: getattr(self, action).short_description
                for action in self.actions_for(page.context_data["original"])
            }
        return page

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], typed: str) -> Any:
        return super().get_search_results(request, rows, one_line(typed))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, row: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, row: Any = None) -> bool:
        return False
