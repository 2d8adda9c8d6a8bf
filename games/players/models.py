"""Players, and the secrets that stand for them."""

import hashlib
import secrets
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.links import LONGEST_PATH
from games.core.refusal import Refusal
from games.players.spelling import LONGEST_KEY, LONGEST_NAME, key_of

LONGEST_LABEL = 60


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class NameKeyField(models.CharField):
    """Follows the name, however the row is inserted."""

    def pre_save(self, player: Any, add: bool) -> str:
        player.name_key = key = key_of(player.name)
        return key


class Players(BaseUserManager["Player"]):
    def members(self) -> models.QuerySet["Player"]:
        return self.filter(username__isnull=False)

    def member_named(self, typed: str) -> "Player | None":
        """By the name that pages show, in any case or spacing. Their account may be closed."""
        return self.members().filter(name_key=key_of(typed)).first()

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=key_of(username or ""))

    def create_superuser(self, username: str, password: str | None) -> "Player":
        """For `oware createsuperuser`."""
        from games.players.members import sign_up  # It needs the models of this module.

        try:
            return sign_up(Player(is_staff=True), username, password)
        except Refusal as refusal:
            raise ValidationError(refusal.explanation().message) from None


class Player(AbstractBaseUser):
    """A member has a username and a password, and a guest has neither."""

    name = models.CharField(_("name"), max_length=LONGEST_NAME, db_index=True)
    name_key = NameKeyField(max_length=LONGEST_KEY, db_index=True, default="")
    # The key of the name that a member signed up with. It still logs them in while that is hidden.
    username = models.CharField(_("name"), max_length=LONGEST_KEY, unique=True, null=True)
    hidden_name = models.CharField(
        _("hidden name"), max_length=LONGEST_NAME, blank=True, default=""
    )
    email = models.EmailField(blank=True, default="")
    is_active = models.BooleanField(_("open"), default=True)
    is_staff = models.BooleanField(_("moderates"), default=False)
    computer_level = models.SmallIntegerField(null=True, unique=True)
    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    # The digest of the CSRF cookie of the browser that made this guest, until it has a session.
    browser = models.CharField(max_length=64, unique=True, null=True)

    USERNAME_FIELD = "username"
    objects: ClassVar[Players] = Players()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        """Whoever sets a password ends the sessions that knew the old one."""
        has_new_password = self._password is not None  # type: ignore[attr-defined]
        super().save(**options)
        if has_new_password:
            Session.objects.filter(player=self).delete()
            Handoff.objects.filter(player=self).delete()

    @property
    def is_member(self) -> bool:
        return self.username is not None

    # What Django's admin asks of a user.

    def get_short_name(self) -> str:
        return self.name

    def has_perm(self, permission: str, about: object = None) -> bool:
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff


class Session(AbstractBaseSession):
    """Django's session, with a column that says whose it is."""

    # With a constraint, Django would try for ever to store the session of a player just deleted.
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", db_constraint=False
    )


class Handoff(models.Model):
    """A link that carries a player to another browser, once. Only its secret's digest is kept."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    path = models.CharField(max_length=LONGEST_PATH, help_text="The page that it leads to.")
    expires_at = models.DateTimeField()
    login_ends_at = models.DateTimeField(null=True, help_text="If a temporary login made it.")

    def __str__(self) -> str:
        return f"Handoff of {self.player}"


class StoredReply(models.Model):
    """The reply to a request that may be sent again."""

    id = models.CharField(max_length=64, primary_key=True)
    encrypted = models.TextField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.id


class Token(models.Model):
    """What a program sends in place of a cookie. Only its digest is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=LONGEST_LABEL, blank=True, default="")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of {self.player}"

    @classmethod
    def issue(cls, player: Player, label: str = "") -> str:
        secret = secrets.token_urlsafe(32)
        cls.objects.create(digest=digest_of(secret), player=player, label=label)
        return secret
