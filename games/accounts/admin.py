"""Moderation in Django's admin. Rows are read-only there, and only these actions change them."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.accounts import seats
from games.live.models import ChatLine
from games.live.rooms import rooms
from games.players import members, names
from games.players.models import Player
from games.players.spelling import key_of
from games.text import one_line
from games.tournaments.models import Tournament, changing

HIDDEN_TITLE = "Tournament"

site = admin.AdminSite()
site.site_header = site.site_title = _("Oware moderation")
site.index_title = _("Players and chat")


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

    def close_accounts(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        others = [player for player in players if player != request.user]
        if len(others) < len(players):
            self.message_user(request, _("You cannot close your own account."), messages.WARNING)
        for player in others:
            members.close(player)
            seats.withdraw(player)
        self.message_user(request, _("Closed: %d") % len(others))

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], typed: str) -> Any:
        return super().get_search_results(request, rows, one_line(typed))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, row: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, row: Any = None) -> bool:
        return False


@admin.register(Player, site=site)
class Players(Moderation):
    list_display = ["name", "member", "is_active", "hidden_name", "created_at"]
    fields = ["name", "member", "is_active", "hidden_name", "created_at"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name"]
    actions = ["close", "reopen", "hide_name", "show_name"]

    def actions_for(self, player: Player) -> list[str]:
        return [
            "close" if player.is_active else "reopen",
            "show_name" if player.hidden_name else "hide_name",
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        # The computer's levels are the players with negative ids.
        return super().get_queryset(request).filter(pk__gt=0).exclude(name=names.NAMELESS)

    def get_search_results(
        self, request: HttpRequest, players: QuerySet[Player], typed: str
    ) -> tuple[QuerySet[Player], bool]:
        if not (key := key_of(typed)):
            return players, False
        return players.filter(Q(name_key__contains=key) | Q(username__contains=key)), False

    @admin.display(boolean=True, description=_("member"))
    def member(self, player: Player) -> bool:
        return player.is_member

    @admin.action(description=_("Close the account, and end its matches"))
    def close(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.close_accounts(request, players)

    @admin.action(description=_("Open the account again"))
    def reopen(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.message_user(request, _("Opened: %d") % players.update(is_active=True))

    @admin.action(description=_("Hide the name"))
    def hide_name(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            names.hide_name(player)
        self.message_user(request, _("Hidden: %d") % len(players))

    @admin.action(description=_("Show the name again"))
    def show_name(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            names.show_name(player)
        self.message_user(request, _("Shown: %d") % len(players))


@admin.register(ChatLine, site=site)
class ChatLines(Moderation):
    list_display = ["text", "author", "said_in", "said_at", "is_hidden"]
    fields = ["text", "author", "said_in", "said_at", "is_hidden"]
    list_filter = ["is_hidden"]
    list_select_related = ["author"]
    search_fields = ["text", "author__name", "=match__id"]
    actions = ["hide", "show", "close_author"]

    def actions_for(self, line: ChatLine) -> list[str]:
        closing = ["close_author"] if line.author and line.author.is_active else []
        return ["show" if line.is_hidden else "hide", *closing]

    @admin.display(description=_("match"))
    def said_in(self, line: ChatLine) -> str:
        path = reverse("match", args=[line.match_id])
        return format_html('<a href="{}">{}</a>', path, line.match_id)

    @admin.action(description=_("Hide the line"))
    def hide(self, request: HttpRequest, lines: QuerySet[ChatLine]) -> None:
        # Read first, since the list may be filtered to the lines that are not hidden.
        places = list(lines.values_list("match_id", "id"))
        self.message_user(request, _("Hidden: %d") % lines.update(is_hidden=True))
        for match_id, line_id in places:
            rooms.tell_of_hidden_line(match_id, line_id)

    @admin.action(description=_("Show the line again"))
    def show(self, request: HttpRequest, lines: QuerySet[ChatLine]) -> None:
        self.message_user(request, _("Shown: %d") % lines.update(is_hidden=False))

    @admin.action(description=_("Close the author's account, and end its matches"))
    def close_author(self, request: HttpRequest, lines: QuerySet[ChatLine]) -> None:
        self.close_accounts(request, Player.objects.filter(pk__in=lines.values("author")))


@admin.register(Tournament, site=site)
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
