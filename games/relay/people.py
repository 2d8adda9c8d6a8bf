"""What becomes of a commentator's rows when they log in, leave or ask for their data."""

from collections.abc import Iterator

from games.core.json_lines import json_lines
from games.players.models import Player
from games.relay import commentary
from games.relay.models import Relay, Remark


def is_commentator(player: Player) -> bool:
    """One who has been replaced still has their remarks."""
    is_appointed = Relay.objects.filter(commentator=player).exists()
    return is_appointed or Remark.objects.filter(author=player).exists()


def hand_over(player: Player, heir: Player, **_signal: object) -> None:
    """An heir who is no member stands for a deleted account, whose words leave every screen."""
    remarks = Remark.objects.filter(author=player)
    if heir.is_member:
        remarks.update(author=heir)
        Relay.objects.filter(commentator=player).update(commentator=heir)
    else:
        for remark in remarks:
            commentary.erase(remark)


def remarks_file(player: Player) -> Iterator[bytes]:
    remarks = Remark.objects.filter(author=player)
    return json_lines(remarks, "match", "moves", "text", "said_at", "is_hidden")
