from django.db.models import F, Q
from django.db.models.lookups import In

from games.core.statements import composed_once
from games.players.models import Player


def test_a_query_is_composed_once_for_each_number_of_arguments(db):
    names = ["Ama", "Kofi", "'; -- %s"]
    ama, kofi, odd = (Player.objects.create(name=name) for name in names)
    compositions = []

    @composed_once
    def called(name, *ids):
        compositions.append(len(ids))
        players = Player.objects.filter(Q(name=name) | Q(In(F("pk"), ids)), is_active=True)
        return players.order_by("pk")

    def found(*values):
        return list(Player.objects.raw(*called(*values)))

    assert found("Ama", odd.pk) == [ama, odd]
    assert found(odd.name, kofi.pk) == [kofi, odd]
    assert found("Esi", kofi.pk, ama.pk) == [ama, kofi]
    assert found("Kofi") == [kofi]
    assert compositions == [1, 2, 0]
