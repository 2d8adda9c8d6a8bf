"""Keep a small site as this release stores it: `python -m tests.releases.record`.

It writes VERSION.sql, the database, and VERSION.json, what its API answered. Neither is ever
edited afterwards.
"""

import json
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.support.clients import open_sockets, play
from tests.support.computer import against, analysis_when, exchange, finished
from tests.support.games import long_game
from tests.support.members import signed_up, token_of
from tests.support.ratings import beat
from tests.support.relays import Relayed
from tests.support.site import Site, eventually
from tests.support.tournaments import Club

MEMBER = "Ɛfua"
RECORD = (
    '[Event "Friday club"]\n[South "Ama"]\n[North "Kofi"]\n\n1. F f {Égal.} (1... e) 2. B e *\n'
)


def used(site):
    """Use every feature that stores something. Gives the member and what they can ask for."""
    member, rival = token_of(signed_up(site, MEMBER)), token_of(signed_up(site, "Kɔbla"))
    rated = beat(member, rival)

    in_play, guest = member.create(side="south", private=True), site.client()
    guest.join(in_play)
    south, north = member.socket(in_play), guest.socket(in_play)
    play(south, north, "FfBe")
    north.send("chat", text="Ɛte sɛn?")
    north.send("offer", kind="draw")
    south.state_with(offer={"kind": "draw", "by": "north"})

    timed = finished(site, long_game(30)[:30], clock={"initial": 180, "increment": 2})
    member.post(f"/api/games/{timed}/analysis").raise_for_status()
    analysis_when(site, timed, "done")
    eventually(lambda: member.get("/api/explorer", rules="abapa").json()["moves"])

    computer, _, socket = against(site)
    exchange(socket)

    reply = site.http.post("/api/imports", content=RECORD, headers=member.headers)
    imported = reply.json()["games"][0]["id"]

    club = Club(site, 3, member, clock=None, rounds=2, manual=True)
    club.south_wins(club.start())

    rival.post("/api/challenges", player=MEMBER).raise_for_status()
    (challenge,) = member.get("/api/challenges").json()["seeks"]
    member.post(f"/api/challenges/{challenge['number']}/block").raise_for_status()

    relay = Relayed(site, "DfC", member, private=False)
    commentator = relay.commentator()
    relay.post("marks", commentator, moves="Df", pits="Ac").raise_for_status()
    relay.post("remarks", commentator, moves="Df", text="Ayekoo!").raise_for_status()

    tree = {"lines": ["FfBe", "Fa"], "comments": {"Fa": "Trop tôt ?"}}
    read = member.get("/api/study", rules="abapa").json()["version"]
    member.post("/api/study", rules="abapa", tree=tree, version=read).raise_for_status()
    link = member.post("/api/study/link", rules="abapa", shared=True).json()["link"]
    shared = f"/api/study/shared/{link.rpartition('/')[2]}?rules=abapa"

    friend, friendly = site.client(), member.create(side="south")
    friend.join(friendly)
    member.post(f"/api/games/{friendly}/seat").raise_for_status()
    socket = friend.socket(friendly)
    play(member.socket(friendly), socket, "Aa")
    socket.send("resign")
    socket.state_with(status="finished")
    member.post(f"/api/games/{friendly}/again").raise_for_status()

    matches = [rated, in_play, timed, computer, imported, relay.id]
    paths = [f"/api/games/{id}{part}" for id in matches for part in ("", "/notes", "/chat")]
    paths += [f"/api/games/{rated}/ratings", f"/api/games/{timed}/analysis", club.path]
    paths += ["/api/me", "/api/blocks", "/api/explorer?rules=abapa", f"/api/games?player={MEMBER}"]
    paths += [f"{relay.api}/commentary", shared, f"/api/study?game={imported}", "/api/friends"]
    return {
        "member": MEMBER,
        "token": member.token,
        "in_play": in_play,
        "tournament": club.path,
        "replies": {path: member.get(path).raise_for_status().json() for path in paths},
    }


def main():
    stem = Path(__file__).with_name(version("oware"))
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder).start()
        try:
            facts = used(site)
        finally:
            for socket in open_sockets:
                socket.close()
            site.stop()
        with closing(site.database()) as database, Path(f"{stem}.sql").open("x") as file:
            print(*database.iterdump(), sep="\n", file=file)
    Path(f"{stem}.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
