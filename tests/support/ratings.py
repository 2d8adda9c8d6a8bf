"""Rated matches between members' programs."""

from tests.support.members import signed_up, token_of
from tests.support.site import eventually


def rated_player(site):
    """A member's program, with their `browser` and their `name`."""
    browser = signed_up(site)
    program = token_of(browser)
    program.browser, program.name = browser, browser.name
    return program


def rated_match(south, north, **terms):
    id = south.create(side="south", rated=True, **terms)
    north.join(id)
    return id


def resign(player, id):
    socket = player.socket(id)
    socket.send("resign")
    socket.state_with(status="finished")
    socket.close()


def changes(player, id):
    """Both sides' ratings in a match, once it has been rated."""
    path = f"/api/games/{id}/ratings"
    eventually(lambda: player.get(path).json()["south"]["change"] is not None)
    return player.get(path).json()


def beat(winner, loser, **terms):
    id = rated_match(winner, loser, **terms)
    resign(loser, id)
    changes(winner, id)
    return id
