"""The one page of a match: invite, play, watch and review."""

from math import ceil

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.notation.fen import START_FEN
from engine.position import Side
from games.core.links import link_to, links_are_local
from games.core.qr import qr_code
from games.core.refusal import Refusal
from games.friends import seats
from games.learn.invites import remember_invite
from games.live import actions, chat
from games.live.match import LiveMatch
from games.live.rows import from_row
from games.live.state import state_of
from games.live.transitions import TIME_TO_COME_BACK
from games.matches.clocks import PRESETS
from games.matches.levels import level_names
from games.matches.models import Match, now
from games.matches.terms import (
    BETWEEN_PEOPLE,
    RULE_SET_LINES,
    RULE_SET_NAMES,
    ChatMode,
    Origin,
    Status,
    TimeControl,
    control_name,
)
from games.pages.previews import inviter_name, preview_of
from games.relay import views as relay

BETWEEN_STRANGERS = (Origin.SEEK, Origin.TOURNAMENT)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def match_page(request: HttpRequest, id: str) -> HttpResponse:
    """Join posts here and is answered with the board: a redirect would cost a round trip."""
    if request.method == "POST":
        _take_free_seat(request, id)
    row = Match.find(id)
    match = from_row(row)
    state = msgspec.to_builtins(state_of(match, now()))
    seat = match.seat_of(request.user.pk)
    is_host = request.user.is_authenticated and match.host == request.user.pk
    is_invite = match.status is Status.WAITING
    link = link_to(request, row.get_absolute_url())
    preview = preview_of(row)
    control = match.clock.control if match.clock else None
    chat_mode, is_between_people = chat.mode_of(match.chat_mode), match.origin in BETWEEN_PEOPLE
    context = {
        "match": state,
        "seat": seat,
        "may": state["may"][state["turn"] if seat == "both" else seat] if seat else (),
        "is_host": is_host,
        "is_exhibition": row.is_exhibition,
        "reserved_for": row.reserved_for,
        "host_name": inviter_name(row) if is_invite else "",
        "rules_name": RULE_SET_NAMES[match.game.rule_set],
        "rules_line": RULE_SET_LINES[match.game.rule_set],
        "control_name": control_name(control),
        "clock_fields": _clock_fields(control),
        "is_from_set_position": row.start != START_FEN,
        "time_to_come_back": TIME_TO_COME_BACK,
        "limits_waiting": match.status is Status.PLAYING and match.origin in BETWEEN_STRANGERS,
        "profiles": _profiles(row),
        "chat": chat_mode if is_between_people else ChatMode.OFF,
        "may_type": chat.may_type(match, seat, getattr(request.user, "is_member", False)),
        "keeps_names_in_play": is_between_people and chat_mode is not ChatMode.ON,
        "phrases": chat.PHRASES,
        "own_phrases": chat.PLAYERS_PHRASES if seat else chat.SPECTATORS_PHRASES,
        "longest_line": chat.LONGEST_LINE,
        "is_listed": match.is_listed,
        "link": link,
        "preview": preview,
        "picture": link_to(request, preview.picture),
        "link_is_local": links_are_local(request),
        "qr": qr_code(link) if is_host and is_invite else "",
        "page": {"state": state, "seat": seat, "gains": row.opening.captures(row.moves)},
        **_levels(match),
        **relay.panel(request, match),
        **seats.context(match, request.user.pk),
    }
    response = render(request, "pages/match.html", context)
    if is_invite and not (seat or is_host or row.reserved_for):
        remember_invite(response, id)
    return response


@require_safe
@never_cache
def review_tools(request: HttpRequest, id: str) -> HttpResponse:
    """The part of the page that it fetches when the game is over, or a spectator tries moves."""
    row = Match.find(id)
    if row.status not in (Status.PLAYING, Status.FINISHED):
        raise Refusal("not_finished", _("A game can be reviewed once it is over."))
    review = {"start": row.start, "profiles": _profiles(row)}
    return render(request, "review/tools.html", {"review": review})


def _profiles(row: Match) -> dict[str, str]:
    """The address of each member's profile, by side. At one device the sides bear no names."""
    if row.origin == Origin.ONE_DEVICE:
        return {}
    return {
        side.value: reverse("profile", args=[player.name])
        for side in Side
        if (player := row.player(side)) and player.is_member
    }


def _levels(match: LiveMatch) -> dict[str, object]:
    """Of a match against the computer: its level, and the next one if there is one."""
    if match.computer is None:
        return {}
    level, names = match.computer.level, level_names()
    return {
        key: {"number": number, "name": names[number]}
        for key, number in {"level": level, "next_level": level + 1}.items()
        if number in names
    }


def _clock_fields(control: TimeControl | None) -> dict[str, object]:
    """The fields that make a `ClockForm` choose this clock, rounded up to whole minutes."""
    if control is None:
        return {"clock": "none"}
    if control.days:
        return {"clock": "days", "days": control.days}
    if control in PRESETS:
        return {"clock": control_name(control)}
    minutes = ceil((control.initial or 0) / 60)
    return {"clock": "custom", "minutes": minutes, "increment": control.increment or 0}


@require_POST
def join(request: HttpRequest, id: str) -> HttpResponse:
    _take_free_seat(request, id)
    return redirect("match", id)


def _take_free_seat(request: HttpRequest, id: str) -> None:
    try:
        actions.join(request, id, request.POST.get("name", ""))
    except Refusal as refusal:
        if refusal.status == 404:
            raise
        messages.warning(request, refusal.explanation().message)
