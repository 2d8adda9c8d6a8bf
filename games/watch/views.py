"""The Watch page, and the lists of live games that it and the home page fetch at each change."""

from functools import lru_cache

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.refusal import Refusal
from games.matches.terms import SECOND, Millis
from games.players.credentials import viewer
from games.updates import topics
from games.watch import programme, replays
from games.watch.cards import cards_of
from games.watch.programme import Programme

PAGE_SIZE = 12
VISITORS_A_SECOND = 20
"""Their boards move meanwhile, so in a crowd only the news of other games is late."""


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "watch/watch.html", {"live": _page_of_games(request)})


@require_safe
@never_cache
def live_games(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_page_of_games(request))


@require_safe
@never_cache
def best_live_game(request: HttpRequest) -> HttpResponse:
    """One game or none, which the home page fetches if the screen has room for it."""
    id = programme.best_for(viewer(request), request.GET.get("current", ""))
    cards = cards_of((id,) if id else ())
    return render(request, "watch/live.html", {"cards": cards, "spread": _spread()})


def _page_of_games(request: HttpRequest) -> str:
    """`current` is the game that the visitor's page shows large."""
    latest, current = programme.latest(), request.GET.get("current", "")
    pages = Paginator(latest.games, PAGE_SIZE)
    try:
        page = pages.get_page(int(request.GET.get("page", "1")))
    except ValueError:
        raise Refusal("bad_page", _("That is not a page of this list."), 422) from None
    lead = latest.lead(current) if page.number == 1 else None
    ids = programme.still_live(
        [*([lead] if lead else []), *(game.id for game in page if game.id != lead)]
    )
    shown = ids or (replays.after(current),)
    return _drawn(latest, shown, page.number, _spread(), get_language())


def _spread() -> Millis:
    """A crowd that fetched all at once would hold moves up, so each page waits a part of this."""
    crowd = topics.shown.get(("live", None))
    return SECOND * (len(crowd.senders) // VISITORS_A_SECOND if crowd else 0)


@lru_cache(maxsize=64)
def _drawn(latest: Programme, ids: tuple[str, ...], page: int, spread: int, _language: str) -> str:
    context = {
        "cards": cards_of(ids),
        "page": Paginator(latest.games, PAGE_SIZE).page(page),
        "tournaments": latest.tournaments,
        "spread": spread,
    }
    return render_to_string("watch/programme.html", context)
