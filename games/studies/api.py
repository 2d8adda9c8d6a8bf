"""The API of studies. Each route names its subject by `game`, or by `rules` and `fen`."""

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse
from django.views.decorators.cache import never_cache
from msgspec import Struct
from ninja import Query, Router
from ninja.decorators import decorate_view

from engine.game import RuleSet
from engine.tree import Tree
from games.core.api import Body, Reply
from games.core.links import link_to
from games.players.credentials import known_actor, new_guest, viewer
from games.studies import actions
from games.studies.models import Study
from games.studies.subjects import Subject

router = Router(tags=["studies"])


class NamedSubject(Body):
    game: str | None = None
    rules: RuleSet | None = None
    fen: str | None = None

    def subject(self) -> Subject:
        return Subject.named(self.game, self.rules, self.fen)


class SentTree(Body):
    lines: list[str] = []
    comments: dict[str, str] = {}


class StudyChange(NamedSubject):
    tree: SentTree
    version: str


class StudySharing(NamedSubject):
    shared: bool


class OwnStudy(Struct):
    tree: Tree
    version: str
    download: str | None
    """Null until something has been saved."""
    link: str | None


class SavedStudy(Struct):
    saved: bool
    study: OwnStudy
    token: str | None


class SharedStudy(Struct):
    tree: Tree
    author: str
    download: str


@router.get("/study", response=Reply[OwnStudy])
@decorate_view(never_cache)
def own_study(request: HttpRequest, named: Query[NamedSubject]) -> OwnStudy:
    """Your study. If you have none, its tree is empty, or an imported record's variations."""
    get_token(request)  # A visitor's first save needs the CSRF cookie.
    return _described(request, named.subject().study_by(viewer(request)))


@router.post("/study", response=Reply[SavedStudy])
def save_study(request: HttpRequest, change: StudyChange) -> SavedStudy:
    """Replace the tree that you read as `version`.

    If it has changed since, `saved` is false: merge with the reply's tree, and send that.
    """
    player = known_actor(request)
    actions.SAVES.spend(request, about=str(player.pk) if player else "")
    subject = change.subject()
    tree = actions.checked(subject, Tree(change.tree.lines, change.tree.comments))
    author, token = (player, None) if player else new_guest(request)
    study = actions.save(request, author, subject, tree, change.version)
    return SavedStudy(study.tree == tree, _described(request, study), token)


@router.post("/study/link", response=Reply[OwnStudy])
def share_study(request: HttpRequest, sharing: StudySharing) -> OwnStudy:
    """Make the link by which others can read your study, or withdraw it."""
    player = known_actor(request)
    actions.SAVES.spend(request, about=str(player.pk) if player else "")
    return _described(request, actions.share(player, sharing.subject(), sharing.shared))


@router.get("/study/shared/{secret}", response=Reply[SharedStudy])
@decorate_view(never_cache)
def shared_study(request: HttpRequest, secret: str, named: Query[NamedSubject]) -> SharedStudy:
    """Somebody's study of this subject, by the secret that ends its link."""
    study = actions.shared(secret, named.subject().studies)
    return SharedStudy(study.tree, study.author.name, reverse("shared_study_record", args=[secret]))


def _described(request: HttpRequest, study: Study) -> OwnStudy:
    download = reverse("study_record", args=[study.pk]) if study.pk else None
    link = study.shared_path and link_to(request, study.shared_path)
    return OwnStudy(study.tree, actions.version_of(study.tree), download, link)
