from engine.game import Game
from games.computer import analyses
from games.computer.models import StoredAnalysis
from games.matches.models import now
from games.matches.terms import DAY
from tests.support.computer import TIMEOUT, against, analysis_when, exchange, finished
from tests.support.site import eventually

# South can win at once by capturing with F.
WON = "1-1-0-0-0-1-2-4-4-4-4-4-23-0-S"
# F captures 5 seeds. After A, North moves them out of reach.
CHANCE = "1-0-0-0-0-2-1-2-0-0-0-1-20-21-S"


def test_anyone_has_a_finished_match_analysed_once(site):
    id, visitor = finished(site, "A", fen=CHANCE), site.client()
    path = f"/api/games/{id}/analysis"
    assert visitor.get(path).json()["status"] == "none"
    assert visitor.post(path).json()["status"] in ("queued", "running")
    assert visitor.token is None
    report = analysis_when(site, id, "done")
    [verdict] = report["verdicts"]
    assert (verdict["played"], verdict["best"], verdict["line"]) == ("A", "F", "F")
    assert verdict["standing"] < report["standing"]
    assert (verdict["grade"], verdict["mistake"]) == ("blunder", True)
    assert verdict["cause"].items() >= {"moves": "F", "captured": 5, "pits": "ab"}.items()
    assert report["turning_points"] == [{"ply": 1, "text": verdict["text"]}]
    assert "sowed “A”, but “F” captures 5 seeds from “a” and “b”." in verdict["text"]
    assert verdict["text"].startswith(site.state(id)["players"]["south"]["name"])
    assert report["puzzles"] == [{"ply": 1, "side": "south", "answers": "F"}]
    assert report["accuracy"] == {"south": 0}
    assert visitor.post(f"/api/games/{id}/values").json()["values"] == verdict["values"]
    french = site.http.get(path, headers={"Accept-Language": "fr"}).json()
    assert "5 graines" in french["turning_points"][0]["text"]
    assert visitor.post(path).json() == report


def test_a_match_with_no_moves_has_no_verdicts(site):
    id = finished(site, "")
    site.client().post(f"/api/games/{id}/analysis").raise_for_status()
    assert analysis_when(site, id, "done")["verdicts"] == []


def test_a_chart_is_drawn_while_the_analysis_waits_its_turn(site):
    id = finished(site, "FfBe")
    StoredAnalysis.objects.create(match_id=id, asked_at=0, claimed_until=now() + DAY)
    report = eventually(
        lambda: (found := site.http.get(f"/api/games/{id}/analysis").json())["verdicts"] and found,
        TIMEOUT,
    )
    assert (report["status"], report["turning_points"]) == ("running", [])
    assert [(one["played"], one["grade"]) for one in report["verdicts"]] == [
        (pit, None) for pit in "FfBe"
    ]
    assert all(0 < one["chance"] < 1 for one in report["verdicts"])


def test_what_the_first_release_stored_opens_and_is_redone_when_asked_for(site):
    id = finished(site, "A", fen=CHANCE)
    old = '{"standing":2,"verdicts":[{"played":"A","standing":0,"lost":2,"best":"F","line":"F"}]}'
    StoredAnalysis.objects.create(match_id=id, asked_at=0, findings=old)
    report = analysis_when(site, id, "done")
    assert (report["outdated"], report["verdicts"][0]["grade"]) == (True, "mistake")
    assert report["turning_points"][0]["text"].endswith("sowed “A”, but “F” was better.")
    assert site.client().post(f"/api/games/{id}/analysis").json()["status"] != "done"
    report = analysis_when(site, id, "done")
    assert (report["outdated"], report["verdicts"][0]["grade"]) == (False, "blunder")


def test_any_position_has_values(site):
    exchange(against(site)[2])
    visitor = site.client()
    assert set(visitor.post("/api/values").json()["values"]) == set("ABCDEF")
    won = visitor.post("/api/values", rules="abapa", fen=WON).json()["values"]["F"]
    assert (won["winner"], won["chance"]) == ("south", 1)
    assert visitor.post("/api/values", fen=WON, moves="F").json() == {"values": {}}
    for wrong in {"fen": "4-4"}, {"rules": "chess"}, {"moves": "AA"}, {"depth": 9}:
        assert visitor.post("/api/values", **wrong).status_code == 422
    assert visitor.token is None


def test_nothing_is_given_for_a_match_in_play(site):
    id, south, _ = site.match()
    path = f"/api/games/{id}"
    replies = (
        south.get(f"{path}/analysis"),
        south.post(f"{path}/analysis"),
        south.post(f"{path}/values"),
    )
    assert {(one.status_code, one.json()["code"]) for one in replies} == {(409, "not_finished")}
    assert south.post("/api/games/nothing/analysis").status_code == 404


def test_each_pit_has_a_value_anywhere_in_a_line(site):
    exchange(against(site)[2])
    path, visitor = f"/api/games/{finished(site, 'A', fen=WON)}/values", site.client()
    values = visitor.post(path).json()["values"]
    assert set(values) == set("ABF")
    assert values["F"]["winner"] == "south"
    assert set(visitor.post(path, moves="B").json()["values"]) == set("abcdef")
    assert visitor.post(path, moves="F").json() == {"values": {}}
    for moves in ("AA", "Fa", "?", "A" * 2001):
        assert visitor.post(path, moves=moves).status_code == 422


def test_findings_about_moves_that_have_been_corrected_are_not_stored(site):
    id = finished(site, "FfBe")
    stored = StoredAnalysis.objects.create(match_id=id, asked_at=0, claimed_until=now() + DAY)
    for moves, progress in (("FfBe", 0.25), ("FfC", 0.5)):
        analyses._update(id, Game.new().play_all(moves), {"progress": progress})
    stored.refresh_from_db()
    assert stored.progress == 0.25
