"""All that the site keeps of a player, as a zip file that is written while it is sent."""

import io
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from games.accounts.actions import matches_of
from games.core.json_lines import json_lines
from games.friends import seats
from games.live.models import ChatLine
from games.lobby import upkeep
from games.matches.filters import Filters
from games.matches.history import History
from games.players.models import Player
from games.push.subscriptions import subscriptions_file
from games.ratings import careers
from games.records.export import ogn_pieces
from games.relay.people import remarks_file
from games.studies import export as studies
from games.tournaments import people

_MATCH_FIELDS = (
    *("id", "status", "origin", "private", "rules", "start", "moves", "times", "started_at"),
    *("south__name", "north__name", "clock_initial", "clock_increment", "clock_days"),
    *("winner", "reason", "south_score", "north_score"),
)


def _account(player: Player) -> Iterator[bytes]:
    facts = ("name", "hidden_name", "is_member", "email", "created_at", "last_login")
    yield msgspec.json.encode({fact: getattr(player, fact) for fact in facts})


def _records(player: Player) -> Iterator[bytes]:
    begun = History([player.pk], player).querysets(Filters({}).checked())
    return map(str.encode, ogn_pieces(begun))


def _matches(player: Player) -> Iterator[bytes]:
    return json_lines(matches_of(player), *_MATCH_FIELDS)


def _chat(player: Player) -> Iterator[bytes]:
    lines = ChatLine.objects.filter(author=player)
    return json_lines(lines, "match", "seat", "text", "said_at", "is_hidden")


def _tokens(player: Player) -> Iterator[bytes]:
    return json_lines(player.tokens.all(), "label", "created_at")


FILES = {
    "account.json": _account,
    "games.ogn": _records,
    "matches.jsonl": _matches,
    "studies.ogn": studies.records_file,
    "studies.jsonl": studies.studies_file,
    "chat.jsonl": _chat,
    "remarks.jsonl": remarks_file,
    "tokens.jsonl": _tokens,
    "ratings.jsonl": careers.ratings_file,
    "rating-changes.jsonl": careers.changes_file,
    "tournaments-entered.jsonl": people.entered,
    "tournaments-hosted.jsonl": people.hosted,
    "blocks.jsonl": upkeep.blocks_file,
    "seat-links.jsonl": seats.links_file,
    "seeks.jsonl": upkeep.seeks_file,
    "notifications.jsonl": subscriptions_file,
}


class _Pipe(io.BytesIO):
    """Claims that it cannot seek, so that `ZipFile` never rewrites what has been sent."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def zip_pieces(player: Player) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        for name, pieces_of in FILES.items():
            with archive.open(name, "w", force_zip64=True) as file:
                for piece in pieces_of(player):
                    file.write(piece)
                    yield pipe.drain()
    yield pipe.drain()
