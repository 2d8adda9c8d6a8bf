"""Players, their chat and their remarks in Django's admin."""

from typing import Any

from asgiref.sync import async_to_sync
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.accounts.actions import close_account
from games.core.admin import Moderation
from games.live.bus import Hidden
from games.live.models import ChatLine
from games.live.room import rooms
from games.players import names
from games.players.models import Player
from games.players.spelling import key_of
from games.relay import commentary, scoring
from games.relay.models import Relay, Remark


def _close_accounts(request: HttpRequest, players: QuerySet[Player]) -> None:
    others = [player for player in players if player != request.user]
    if len(others) < len(players):
        messages.warning(request, _("You cannot close your own account."))
    for player in others:
        close_account(player)
    messages.info(request, _("Closed: %d") % len(others))


@admin.register(Player)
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
        return (
            super().get_queryset(request).filter(computer_level=None).exclude(name=names.NAMELESS)
        )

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
        _close_accounts(request, players)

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


def _link_to_match(id: str) -> str:
    return format_html('<a href="{}">{}</a>', reverse("match", args=[id]), id)


class Lines(Moderation):
    """What somebody has written in a match."""

    list_display = ["text", "author", "said_in", "said_at", "is_hidden"]
    fields = ["text", "author", "said_in", "said_at", "is_hidden"]
    list_filter = ["is_hidden"]
    list_select_related = ["author"]
    search_fields = ["text", "author__name", "=match__id"]
    actions = ["hide", "show", "close_author"]

    def actions_for(self, line: ChatLine | Remark) -> list[str]:
        closing = ["close_author"] if line.author and line.author.is_active else []
        return ["show" if line.is_hidden else "hide", *closing]

    @admin.display(description=_("match"))
    def said_in(self, line: ChatLine | Remark) -> str:
        return _link_to_match(line.match_id)

    @admin.action(description=_("Hide the line"))
    def hide(self, request: HttpRequest, lines: QuerySet[Any]) -> None:
        self.message_user(request, _("Hidden: %d") % self.set_hidden(lines, True))

    @admin.action(description=_("Show the line again"))
    def show(self, request: HttpRequest, lines: QuerySet[Any]) -> None:
        self.message_user(request, _("Shown: %d") % self.set_hidden(lines, False))

    @admin.action(description=_("Close the author's account, and end its matches"))
    def close_author(self, request: HttpRequest, lines: QuerySet[Any]) -> None:
        _close_accounts(request, Player.objects.filter(pk__in=lines.values("author")))

    def set_hidden(self, lines: QuerySet[Any], is_hidden: bool) -> int:
        """Change the lines, tell the open pages, and return how many there were."""
        raise NotImplementedError


@admin.register(ChatLine)
class ChatLines(Lines):
    def set_hidden(self, lines: QuerySet[ChatLine], is_hidden: bool) -> int:
        # Read first, since the list may be filtered to the lines that are not hidden.
        places = list(lines.values_list("match_id", "id"))
        count = lines.update(is_hidden=is_hidden)
        for match_id, line_id in places if is_hidden else ():
            async_to_sync(rooms.announce)(Hidden(match_id, line_id))
        return count


@admin.register(Remark)
class Remarks(Lines):
    def set_hidden(self, lines: QuerySet[Remark], is_hidden: bool) -> int:
        remarks = list(lines)
        for remark in remarks:
            commentary.set_hidden(remark, is_hidden)
        return len(remarks)


@admin.register(Relay)
class Relays(Moderation):
    list_display = ["__str__", "page", "scorer", "commentator", "private"]
    fields = ["page", "commentator"]
    list_select_related = ["match__host", "commentator"]
    search_fields = ["match__south_name", "match__north_name", "match__event", "=match__id"]
    ordering = ["-match__started_at"]
    actions = ["take_down"]

    @admin.display(description=_("match"))
    def page(self, relay: Relay) -> str:
        return _link_to_match(relay.pk)

    @admin.display(description=_("scorer"), ordering="match__host")
    def scorer(self, relay: Relay) -> str | None:
        return names.shown_name(relay.match.host.name) if relay.match.host else None

    @admin.display(boolean=True, description=_("Private"), ordering="match__private")
    def private(self, relay: Relay) -> bool:
        return relay.match.private

    @admin.action(description=_("Unlist the game, and remove its names and event"))
    def take_down(self, request: HttpRequest, relays: QuerySet[Relay]) -> None:
        ids = list(relays.values_list("pk", flat=True))
        for id in ids:
            scoring.take_down(id)
        self.message_user(request, _("Hidden: %d") % len(ids))
