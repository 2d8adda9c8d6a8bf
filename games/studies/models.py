"""A study: the tree that one player has explored from one subject."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from engine.tree import Tree
from games.matches.models import Match
from games.matches.terms import RULE_SET_NAMES
from games.players.models import Player

SECRET_LENGTH = 22


class Study(models.Model):
    """Its subject is a match, or else the position that `rules` and `start` give."""

    author = models.ForeignKey(
        Player, models.CASCADE, related_name="studies", verbose_name=_("author")
    )
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="studies")
    rules = models.CharField(max_length=8, choices=RULE_SET_NAMES)
    start = models.CharField(max_length=48, help_text="The first position, as FEN.")
    lines = models.JSONField(default=list)
    comments = models.JSONField(default=dict)
    saved_at = models.DateTimeField(_("saved"), auto_now=True)
    # Not a digest: its author is shown it again, and it opens nothing but this row.
    secret = models.CharField(max_length=SECRET_LENGTH, null=True, unique=True)
    is_taken_down = models.BooleanField(_("taken down"), default=False)

    class Meta:
        verbose_name = _("shared study")
        verbose_name_plural = _("shared studies")
        constraints = (
            models.UniqueConstraint(fields=["author", "match"], name="one_study_of_a_match"),
            models.UniqueConstraint(
                fields=["author", "rules", "start"],
                condition=models.Q(match=None),
                name="one_study_of_a_position",
            ),
        )

    def __str__(self) -> str:
        return f"{self.author.name}: {self.match_id or self.start}"

    @property
    def tree(self) -> Tree:
        return Tree(self.lines, self.comments)

    @tree.setter
    def tree(self, tree: Tree) -> None:
        self.lines, self.comments = tree.lines, tree.comments

    @property
    def trunk(self) -> str:
        return self.match.moves if self.match else ""

    @property
    def shared_path(self) -> str | None:
        is_shared = self.secret and not self.is_taken_down
        return reverse("shared_study", args=[self.secret]) if is_shared else None
