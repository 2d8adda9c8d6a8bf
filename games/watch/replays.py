"""The finished games that Watch replays while nothing is live."""

from engine.game import Game, RuleSet
from engine.notation.record import Record
from games.matches import lists
from games.matches.models import EXHIBITION_MOVES
from games.matches.terms import Origin
from games.records import store

CANDIDATES = 20
LONG_ENOUGH = 20
"""Plies. A game that was given up sooner shows little."""


def after(current: str) -> str:
    """The id of the replay that follows this one, or else of the first."""
    replays = _worth_seeing()
    place = replays.index(current) + 1 if current in replays else 0
    return replays[place % len(replays)]


def _worth_seeing() -> list[str]:
    """Ids, people's games first and then the newest. There is always one."""
    recent = lists.page_of(lists.recent(), None, CANDIDATES).matches
    recent.sort(key=lambda match: match.origin == Origin.COMPUTER)
    whole = [match.id for match in recent if len(match.moves) >= LONG_ENOUGH]
    return whole or [*(match.id for match in recent if match.moves), _exhibition()]


def _exhibition() -> str:
    """It is stored as an import with no owner, which can be reviewed and counts in no figures."""
    game = Game.new(RuleSet.QUICK).after(EXHIBITION_MOVES)
    tags = {"Event": "The computer against itself"}
    notes = store.rows_of(
        Record(game.rule_set, game.start, game.moves, game.outcome, tags), None, 0
    )
    notes.match.south_name = notes.match.north_name = ""  # Each page names the sides itself.
    return store.already_held([notes], None).get(notes.digest) or store.store_once([notes], None)[0]
