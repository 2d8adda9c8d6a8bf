from typing import Any

from django.db import migrations
from django.db.models import F, Q


def fill(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("matches", "Match").objects.using(schema_editor.connection.alias)
    matches.exclude(rematch__in=matches.values("id")).update(rematch=None)
    matches.filter(status="playing").update(active_at=F("moved_at"))
    unanswered = matches.filter(Q(status="playing") | ~Q(offer_kind=""), origin="computer")
    for match in unanswered.only("start", "moves", "south", "offer_kind"):
        # A position's last letter is the side that moves first. The computer's ids are negative.
        is_souths_turn = match.start.endswith("S") == (len(match.moves) % 2 == 0)
        if match.offer_kind or is_souths_turn == ((match.south_id or 0) < 0):
            matches.filter(id=match.id).update(awaits_computer=True)


class Migration(migrations.Migration):
    dependencies = [("matches", "0005_columns_for_jobs")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
