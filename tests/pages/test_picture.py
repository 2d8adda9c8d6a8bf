"""The picture of a match."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat

from games.pages.picture.carving import PIT_CENTRES, pixel
from games.pages.picture.lettering import drawable, fitted
from tests.support.clients import play, table


def picture_of(site, id, query=""):
    reply = site.http.get(f"/games/{id}.jpg{query}")
    picture = Image.open(io.BytesIO(reply.content))
    assert (reply.headers["Content-Type"], picture.size) == ("image/jpeg", (1200, 630))
    assert len(reply.content) < 120_000
    return picture


def pits_with_seeds(site, id, query=""):
    picture = picture_of(site, id, query)
    middles = [pixel(*centre) for centre in PIT_CENTRES]
    floors = [picture.crop((x - 30, y - 30, x + 30, y + 30)).convert("L") for x, y in middles]
    return [ImageStat.Stat(floor).extrema[0][1] > 150 for floor in floors]


def test_the_picture_shows_the_board_as_it_stands(site):
    id, south, north = table(site)
    assert pits_with_seeds(site, id) == [True] * 12
    play(south, north, "Ab")
    assert pits_with_seeds(site, id) == [pit not in "Ab" for pit in "ABCDEFabcdef"]


def test_an_invite_has_a_picture_whatever_its_position(site):
    id = site.client().create(fen="47-0-0-0-0-0-0-0-0-0-0-1-0-0-S")
    assert pits_with_seeds(site, id) == [True] + [False] * 10 + [True]


def test_an_unknown_match_has_none(site):
    assert site.http.get("/games/nothing.jpg").status_code == 404


def test_the_picture_of_an_earlier_move(site):
    id, _, _ = table(site, "Ab")
    assert pits_with_seeds(site, id, "?ply=1") == [False] + [True] * 11
    for ply in ("3", "-1", "x", "", "9" * 5000):
        assert site.http.get(f"/games/{id}.jpg?ply={ply}").status_code == 422


def test_a_finished_game_is_pictured_after_its_sweep(site):
    id, south, _ = table(site, "F", fen="3-0-2-2-0-1-1-1-0-2-0-0-16-20-S")
    assert south.state["result"]["reason"] == "few_seeds"
    assert not any(pits_with_seeds(site, id))
    assert any(pits_with_seeds(site, id, "?ply=1"))


def test_a_name_is_drawn_beside_its_store_and_akan_letters_differ(site):
    id, south, _ = site.match()
    pictures = []
    for name in ("Kɔkɔ pictured", "Kɛkɛ pictured"):
        south.post("/api/me", name=name).raise_for_status()
        pictures.append(picture_of(site, id))
    _, top, right, _ = ImageChops.difference(*pictures).getbbox()
    assert top > 530
    assert right > 600


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ɛfua Ɔsɛe Kɔkɔ", "Ɛfua Ɔsɛe Kɔkɔ"),
        ("Zoë Ọláṣùpọ̀ Ɖeŋu ɛ̃", "Zoë Ọláṣùpọ̀ Ɖeŋu ɛ̃"),
        ("Ваня Νίκος Nguyễn", "Ваня Νίκος Nguyễn"),
        ("Ama 🇬🇭 Serwaa ❤️👩‍👧", "Ama Serwaa"),
        ("Ama\u202e\nSerwaa", "AmaSerwaa"),
        ("x" + "\u0316" * 20, "x\u0316\u0316"),
        ("🎉", ""),
        ("Li 小明", ""),
        ("أمينة", ""),
        ("a" * 5000, "a" * 30 + "…"),
    ],
    ids=lambda name: ascii(name[:12]),
)
def test_only_what_the_font_has_is_drawn(name, drawn):
    assert drawable(name) == drawn


def test_a_wide_name_is_set_smaller_and_then_cut_short():
    assert fitted("Ama", 48, 580)[1].size == 48
    words, font = fitted("W" * 30, 48, 580)
    assert (words[-2:], font.size) == ("W…", 36)
    assert 500 < font.getlength(words) <= 580
