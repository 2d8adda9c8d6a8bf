"""The picture of a match."""

import io

from PIL import Image, ImageStat

from games.pages.picture.carving import PIT_CENTRES, pixel
from tests.support.clients import play, table


def pits_with_seeds(site, id):
    reply = site.http.get(f"/games/{id}.jpg")
    picture = Image.open(io.BytesIO(reply.content))
    assert (reply.headers["Content-Type"], picture.size) == ("image/jpeg", (1200, 630))
    assert len(reply.content) < 120_000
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
