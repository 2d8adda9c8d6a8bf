"""The opponent filter: part of a name, or a whole name in quotes.

Its conditions are tried on each of one player's matches, so they cost no more on a site with more
players, and can find no match that the list would not show.
"""

import re
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.db.models import Q
from django.utils import translation

from engine.computer.levels import LEVELS
from engine.position import Side
from games.matches.terms import Origin
from games.players.names import computer_name
from games.players.spelling import key_of


@dataclass(frozen=True)
class Opponent:
    name: str
    is_whole: bool

    @staticmethod
    def typed(text: str) -> "Opponent":
        is_whole = len(text) > 2 and text[0] in '"“«' and text[-1] in '"”»'
        return Opponent(text[1:-1] if is_whole else text, is_whole)

    def in_seat(self, side: Side) -> Q:
        """At one device the other seat is the player's own, and no opponent's."""
        key = key_of(self.name)
        if not key:
            return Q(pk__in=[])
        condition = Q((f"{side}__name_key__{'exact' if self.is_whole else 'contains'}", key))
        computers = {
            level
            for name, level in _computer_keys()
            if (name == key if self.is_whole else name.startswith(key))
        }
        condition |= Q((f"{side}__computer_level__in", sorted(computers)))
        return condition & ~Q(origin=Origin.ONE_DEVICE)

    def in_record(self) -> Q:
        # Both cases are spelt out, since a database may fold the case of ASCII letters only.
        pattern = "".join(map(_either_case, self.name))
        pattern = f"^{pattern}$" if self.is_whole else pattern
        return Q(south_name__regex=pattern) | Q(north_name__regex=pattern)


@cache
def _computer_keys() -> list[tuple[str, int]]:
    """In every language, since a filtered list's address may be sent to anyone."""
    keys = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            keys += [(key_of(computer_name(level)), level) for level in LEVELS]
    return keys


def _either_case(character: str) -> str:
    cases = {case for case in (character, character.lower(), character.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(character)
