"""A tournament's standings for a spreadsheet, and its games as one record."""

import csv
import re
from collections.abc import AsyncIterator

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.notation.record import Record
from engine.notation.writing import write_ogn
from games.core.database import downloads
from games.players.names import shown_name
from games.records.export import comments_on, download_headers
from games.tournaments.models import Tournament
from games.tournaments.overview import overview

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not read the file as UTF-8."""


@require_safe
@never_cache
def standings(request: HttpRequest, id: str) -> HttpResponse:
    seen = overview(id, None)
    response = HttpResponse(BYTE_ORDER_MARK, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"oware-{id}.csv") or ""
    sheet = csv.writer(response)
    sheet.writerow(
        [_("Rank"), _("Name"), _("Points"), _("Head-to-head"), _("Sonneborn-Berger"), _("State")]
    )
    for row in seen.standings:
        figures = (f"{n:g}" for n in (row.points, row.head_to_head, row.sonneborn_berger))
        sheet.writerow([row.rank, _as_text(shown_name(row.name)), *figures, row.state.label])
    return response


@require_safe
def games(request: HttpRequest, id: str) -> StreamingHttpResponse:
    # Django would gzip each piece on its own, and many clients stop after the first.
    headers = download_headers(f"oware-{id}") | {"Content-Encoding": "identity"}
    return StreamingHttpResponse(_round_by_round(Tournament.find(id)), headers=headers)


async def _round_by_round(tournament: Tournament) -> AsyncIterator[str]:
    for round in range(1, tournament.round + 1):
        yield await downloads.run(_records, tournament, round)


def _records(tournament: Tournament, round: int) -> str:
    """The players are named as in the standings."""
    pairings = tournament.pairings.filter(round=round).select_related("match", "south", "north")
    records = []
    for pairing in pairings.order_by("board"):
        if match := pairing.match:
            tags = {
                "Event": tournament.name,
                "Round": str(round),
                "Date": f"{match.started:%Y.%m.%d}",
                "South": str(pairing.south),
                "North": str(pairing.north),
            }
            game = match.opening
            comments = comments_on(match)
            records.append(
                Record(game.rule_set, game.start, match.moves, match.result, tags, comments)
            )
    return "".join(f"{write_ogn(record)}\n" for record in records)


def _as_text(name: str) -> str:
    """No formula may begin a cell, nor follow a semicolon, where some spreadsheets part cells."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", name)
