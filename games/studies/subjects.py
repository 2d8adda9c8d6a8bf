"""What a study is of: a finished match, or a position with its rules."""

from typing import Self

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec import Struct

from engine.game import Game, RuleSet
from engine.notation.fen import write_fen
from engine.tree import Tree
from games.core.refusal import Refusal
from games.matches.judging import game_from
from games.matches.models import Match
from games.matches.terms import Status
from games.players.models import Player
from games.records.models import Notes
from games.studies.models import Study


class Subject(Struct, frozen=True):
    match: Match | None
    rules: str
    start: str

    @classmethod
    def named(cls, game: str | None, rules: RuleSet | None, fen: str | None) -> Self:
        if game is None and rules is not None:
            return cls(None, rules, write_fen(game_from(fen or None, rules).start))
        if game is None or rules or fen:
            raise Refusal("invalid", _("Give either “game”, or “rules” and “fen”."), 422)
        match = Match.find(game)
        if match.status != Status.FINISHED:
            raise Refusal("not_finished", _("A game can be reviewed once it is over."))
        return cls(match, match.rules, match.start)

    @classmethod
    def of(cls, study: Study) -> Self:
        return cls(study.match, study.rules, study.start)

    @property
    def opening(self) -> Game:
        return Game.from_fen(self.start, RuleSet(self.rules))

    @property
    def trunk(self) -> str:
        return self.match.moves if self.match else ""

    @property
    def first_tree(self) -> Tree:
        """What everybody begins with: an imported record's variations."""
        notes = self.match and Notes.of(self.match)
        return notes.tree if notes else Tree()

    @property
    def studies(self) -> QuerySet[Study]:
        return Study.objects.filter(match=self.match, rules=self.rules, start=self.start)

    def study_by(self, author: Player | None) -> Study:
        """It is unsaved if they have none."""
        study = self.studies.filter(author=author).first() if author else None
        if study is None:
            study = Study(match=self.match, rules=self.rules, start=self.start)
            study.tree = self.first_tree
        return study

    def address(self, **query: str) -> str:
        """The page on which it is explored."""
        if self.match:
            return reverse("match", args=[self.match.id], query=query, fragment="explore")
        return reverse("analysis", query={"rules": self.rules, "fen": self.start, **query})
