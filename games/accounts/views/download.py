"""Download all my data."""

from collections.abc import AsyncIterator

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.accounts.data_export import zip_pieces
from games.accounts.views.access import for_players
from games.core.database import downloads
from games.core.rate_limits import RateLimit
from games.players.models import Player

DOWNLOADS = RateLimit(10, 10, _("downloads of all your data"), per_address=False)


@require_safe
@for_players
def everything(request: HttpRequest, player: Player) -> StreamingHttpResponse:
    DOWNLOADS.spend(request, str(player.pk))
    headers = {
        "Content-Type": "application/zip",
        "Content-Disposition": 'attachment; filename="oware-data.zip"',
        "Content-Encoding": "identity",  # Or Django would compress each piece again.
    }
    return StreamingHttpResponse(_stream(player), headers=headers)


async def _stream(player: Player) -> AsyncIterator[bytes]:
    """Under ASGI, Django streams only an asynchronous iterator."""
    pieces = zip_pieces(player)
    while (piece := await downloads.run(lambda: next(pieces, None))) is not None:
        if piece:
            yield piece
