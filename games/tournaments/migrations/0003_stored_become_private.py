"""Take stored tournaments out of public view, and keep the standings of those that are over."""

from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import F

from engine.game import Game, RuleSet
from engine.notation.fen import write_fen

EXPLORED_PLIES = 20
COLUMN_OF_WINNER = {"south": "south", "": "draws", "north": "north"}


def upgrade(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    matches = rows("matches.Match").filter(origin="tournament")
    leave_explorer(matches.filter(explored=True), rows("history.OpeningMove"))
    # A new version has any process that is still running reload its copy.
    matches.update(private=True, explored=False, chat_mode="phrases", version=F("version") + 1)
    rows("tournaments.Tournament").filter(status="finished").update(legacy_scoring=True)


def leave_explorer(matches: Any, opening_moves: Any) -> None:
    counts: Counter[tuple[str, str, str, str]] = Counter()
    for rules, start, moves, winner in matches.values_list(
        "rules", "start", "moves", "winner"
    ).iterator():
        opening = moves[:EXPLORED_PLIES]
        games = Game.from_fen(start, RuleSet(rules)).replay(opening)
        for pit, game in zip(opening, games, strict=False):
            counts[rules, write_fen(game.position), pit, COLUMN_OF_WINNER[winner]] += 1
    for (rules, position, pit, column), count in counts.items():
        move = opening_moves.filter(rules=rules, position=position, pit=pit)
        move.update(**{column: F(column) - count})
    opening_moves.filter(south=0, draws=0, north=0).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("history", "0001_initial"),
        ("matches", "0003_chat_and_first_move"),
        ("tournaments", "0002_privacy_and_scoring"),
    ]

    operations = [migrations.RunPython(upgrade, migrations.RunPython.noop)]
