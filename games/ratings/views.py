"""The leaderboard of each rule set."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from engine.game import RuleSet
from games.core.refusal import Refusal
from games.matches.models import now
from games.matches.terms import RULE_SET_NAMES
from games.ratings.models import Rating

PLACES = 100


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    """Provisional ratings fill the places that are left, unranked, so a new site has a list too."""
    rules, moment = request.GET.get("rules", RuleSet.QUICK), now()
    if rules not in RULE_SET_NAMES:
        raise Refusal("not_found", _("There is no leaderboard for those rules."), 404)
    listed = Rating.objects.filter(
        rules=rules, public_matches__gt=0, player__is_active=True, player__username__isnull=False
    )
    best = listed.select_related("player").order_by("-rating", "id")
    ranked = list(best.filter(provisional_from__gt=moment)[:PLACES])
    unranked = best.filter(provisional_from__lte=moment)[: PLACES - len(ranked)]
    rows = [(rating, rating.strength_at(moment)) for rating in (*ranked, *unranked)]
    context = {"rules": rules, "rule_sets": RULE_SET_NAMES, "rows": rows}
    return render(request, "ratings/leaderboard.html", context)
