"""A player's list of studies, their records, and where a shared link leads."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.players.credentials import viewer
from games.records.export import download_headers
from games.studies import actions
from games.studies.export import ogn_of
from games.studies.models import Study
from games.studies.subjects import Subject

STUDIES_PER_PAGE = 20


@require_safe
@never_cache
def my_studies(request: HttpRequest) -> HttpResponse:
    studies = _own(request).select_related("match__south", "match__north").order_by("-saved_at")
    page = Paginator(studies, STUDIES_PER_PAGE).get_page(request.GET.get("page"))
    rows = [(study, Subject.of(study).address()) for study in page]
    return render(request, "studies/list.html", {"page": page, "rows": rows})


@require_safe
def own_record(request: HttpRequest, id: int) -> HttpResponse:
    return _record(_own_study(request, id))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete_study(request: HttpRequest, id: int) -> HttpResponse:
    study = _own_study(request, id)
    if request.method != "POST":
        return render(request, "studies/delete.html", {"study": study})
    study.delete()
    messages.success(request, _("The study was deleted."))
    return redirect("my_studies")


@require_safe
@never_cache
def shared_study(request: HttpRequest, secret: str) -> HttpResponse:
    return redirect(Subject.of(actions.shared(secret, Study.objects.all())).address(study=secret))


@require_safe
def shared_record(request: HttpRequest, secret: str) -> HttpResponse:
    return _record(actions.shared(secret, Study.objects.all()))


def _own(request: HttpRequest) -> QuerySet[Study]:
    player = viewer(request)
    return player.studies.all() if player else Study.objects.none()


def _own_study(request: HttpRequest, id: int) -> Study:
    study = _own(request).filter(pk=id).first()
    if study is None:
        raise actions.no_such_study()
    return study


def _record(study: Study) -> HttpResponse:
    name = f"oware-study-{study.match_id or study.pk}"
    return HttpResponse(ogn_of(study), headers=download_headers(name))
