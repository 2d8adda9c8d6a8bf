"""A code, and the page that it opens."""

from django.db import models

from games.core.links import LONGEST_PATH

CODE_LENGTH = 6


class ShortCode(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, primary_key=True)
    path = models.CharField(max_length=LONGEST_PATH, unique=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.code
