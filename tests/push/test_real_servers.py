"""Notices from a site of several processes, and from one that was restored."""

from tests.support import services
from tests.support.site import eventually
from tests.support.tournaments import Club


def test_two_processes_agree_on_who_is_looking_and_send_each_notice_once(
    new_site, postgresql, redis, service
):
    shared = services.shared_by_processes(postgresql, redis)
    launched = [new_site(OWARE_PUSH_ORIGINS=service.origin, **shared).launch() for _ in range(2)]
    one, other = (site.ready() or site for site in launched)
    eventually(lambda: redis.listeners() == 2)
    id, south, north = one.match()
    device = service.subscribe(other.client(north.token))
    page = north.socket(id, other)
    south.socket(id).move("F")

    # Both processes hear of a round, and its notices are due later than the move's would be.
    club = Club(one, 2)
    pupils = [service.subscribe(player) for player in club.players.values()]
    club.start()
    assert [pupil.next()["title"] for pupil in pupils] == ["Round 1 has started"] * 2
    assert device.requests == []

    page.send("ping", hidden=True)
    assert device.next()["title"] == "Your move"
    assert [len(each.requests) for each in (device, *pupils)] == [1, 1, 1]
    assert "Traceback" not in one.log + other.log


def test_a_restored_site_has_the_same_key_and_the_same_subscribers(new_site, service, tmp_path):
    old = new_site(OWARE_PUSH_ORIGINS=service.origin).start()
    id, south, north = old.match()
    device = service.subscribe(north)
    old.command("backup", tmp_path / "backup", check=True)
    old.stop()
    new = new_site(OWARE_PUSH_ORIGINS=service.origin, OWARE_DATA_DIR=str(tmp_path / "new"))
    new.command("restore", tmp_path / "backup", check=True)
    south.socket(id, new.start()).move("F")
    assert device.next()["title"] == "Your move"


def test_an_origin_with_a_path_stops_the_start(new_site):
    site = new_site(OWARE_PUSH_ORIGINS="http://127.0.0.1:1/push")
    assert "OWARE_PUSH_ORIGINS takes off, or origins" in site.refusal_to_start()
