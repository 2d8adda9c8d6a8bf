"""Studies as OGN, and in their author's data download."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.notation.record import Record
from engine.notation.writing import write_ogn
from engine.tree import Tree, joined, tidied
from games.core.json_lines import json_lines
from games.players.models import Player
from games.records.export import record_of
from games.studies.models import Study
from games.studies.subjects import Subject

STUDIES_AT_A_TIME = 10
"""Few, since one imported match may hold megabytes of comments."""


def ogn_of(study: Study) -> str:
    record = record_of(study.match) if study.match else _first_line(study)
    comments, others = dict(record.comments), {}
    for moves, text in study.comments.items():
        if record.moves.startswith(moves):
            comments[len(moves)] = joined(comments.get(len(moves), ""), text)
        else:
            others[moves] = text
    variations = tidied(Tree(study.lines, others), record.moves)
    return write_ogn(replace(record, comments=comments, variations=variations))


def records_file(player: Player) -> Iterator[bytes]:
    ids = list(player.studies.order_by("pk").values_list("pk", flat=True))
    studies = player.studies.select_related("match__south", "match__north", "match__notes")
    for start in range(0, len(ids), STUDIES_AT_A_TIME):
        for study in studies.filter(pk__in=ids[start : start + STUDIES_AT_A_TIME]).order_by("pk"):
            yield f"{ogn_of(study)}\n".encode()


def studies_file(player: Player) -> Iterator[bytes]:
    fields = ("match", "rules", "start", "lines", "comments", "saved_at", "is_taken_down")
    return json_lines(player.studies.all(), *fields)


def _first_line(study: Study) -> Record:
    """A position has no moves of its own, so its study's first line stands for them."""
    game = Subject.of(study).opening.after(study.lines[0] if study.lines else "")
    return Record(game.rule_set, game.start, game.moves, game.outcome)
