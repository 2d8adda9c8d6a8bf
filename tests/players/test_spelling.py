"""When two names are the same name."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.refusal import Refusal
from games.players.spelling import clean_member_name, key_of


@pytest.mark.parametrize(
    "disguise",
    [
        "ɛFUA KƆÉ",
        "Ɛfua  K ɔé",
        "ƐfuaKɔe\u0301",
        "Ɛf\u200dua\u00ad Kɔé\u3164\ufe0f",
        "Ɛｆｕａ Kɔé",
        "εfu\u0430 \u041aɔé",
    ],
)
def test_case_spacing_and_disguises_make_no_new_name(disguise):
    assert key_of(disguise) == key_of("Ɛfua Kɔé")


def test_other_letters_make_another_name():
    assert len({key_of(name) for name in ("Ɛfua", "Efua", "Éfua", "Kɔfi", "Kofi")}) == 5


@given(st.text(max_size=6))
def test_a_key_is_its_own_key(name):
    assert key_of(key_of(name)) == key_of(name)


@pytest.mark.parametrize("name", ["..", "a/b", "a?b", "a%20", "<b>", "=1", "a\u200db", "\u3164"])
def test_a_members_name_is_plain(name):
    with pytest.raises(Refusal):
        clean_member_name(name)
