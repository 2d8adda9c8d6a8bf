from tests.support.computer import against, analysis_when, exchange, finished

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
    assert verdict["mistake"] is (verdict["lost"] >= 2)
    assert visitor.post(path).json() == report


def test_a_match_with_no_moves_has_no_verdicts(site):
    id = finished(site, "")
    site.client().post(f"/api/games/{id}/analysis").raise_for_status()
    assert analysis_when(site, id, "done")["verdicts"] == []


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
