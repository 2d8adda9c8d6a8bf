from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import IllegalError, MalformedError
from engine.notation.fen import read_fen, write_fen


@given(st.lists(st.integers(0, 13), min_size=48, max_size=48), st.sampled_from("SN"))
def test_any_position_is_written_as_it_was_read(places, turn):
    fen = "-".join([*(str(places.count(place)) for place in range(14)), turn])
    assert write_fen(read_fen(fen)) == fen


@given(st.lists(st.text("0123456789SN²٣ -", max_size=3), max_size=16).map("-".join) | st.text())
def test_any_text_is_a_position_or_one_of_two_errors(text):
    with suppress(MalformedError, IllegalError):
        position = read_fen(text)
        assert sum(position.pits + position.stores) == 48


@pytest.mark.parametrize(
    ("fen", "error", "words"),
    [
        ("4-4-4-S", MalformedError, "12 pits, 2 stores"),
        ("4-4-4-4-4-4-4-4-4-4-4-x-0-0-S", MalformedError, "'x' is not a number"),
        ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-W", MalformedError, "S or N"),
        ("4-4-4-4-4-4-4-4-4-4-4-5-0-0-S", IllegalError, "holds 49"),
    ],
)
def test_a_bad_position_says_what_is_wrong(fen, error, words):
    with pytest.raises(error, match=words):
        read_fen(fen)
