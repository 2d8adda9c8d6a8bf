"""A tournament's standings for a spreadsheet, and its games as one record."""

import csv
import re

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.models import Match
from games.records.export import ogn_response
from games.tournaments.models import Pairing, Tournament
from games.tournaments.overview import overview
from games.tournaments.terms import STATE_NAMES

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
        sheet.writerow([row.rank, _as_text(row.name), *figures, STATE_NAMES[row.state]])
    return response


@require_safe
def games(request: HttpRequest, id: str) -> StreamingHttpResponse:
    tournament = Tournament.find(id)
    return ogn_response(Match.objects.filter(pairing__tournament=tournament), f"oware-{id}", _tags)


def _tags(match: Match) -> dict[str, str]:
    """The players are named as in the standings."""
    tags = {"Event": "tournament__name", "Round": "round"}
    tags |= {"South": "south__name", "North": "north__name"}
    values = Pairing.objects.values_list(*tags.values()).get(match=match)
    return dict(zip(tags, map(str, values), strict=True))


def _as_text(name: str) -> str:
    """No formula may begin a cell, nor follow a semicolon, where some spreadsheets part cells."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", name)
