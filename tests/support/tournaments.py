"""A tournament with its host and its players, who are programs."""

from tests.support.site import eventually


class Club:
    def __init__(self, site, size, host=None, **plan):
        self.site, self.host, self.players = site, host or site.client(), {}
        made = self.host.post("/api/tournaments", **{"name": "Friday club"} | plan)
        self.id = made.raise_for_status().json()["id"]
        self.path = f"/api/tournaments/{self.id}"
        for number in range(size):
            self.join(f"Pupil {number}")

    def join(self, name="", client=None):
        """Returns the name that they are listed by."""
        client = client or self.site.client()
        client.post(f"{self.path}/join", name=name).raise_for_status()
        listed = self.seen(client)["you"]["name"]
        self.players[listed] = client
        return listed

    def post(self, action, by=None, **body):
        return (by or self.host).post(f"{self.path}/{action}", **body)

    def start(self):
        """Returns the boards of the new round."""
        return self.post("start").raise_for_status().json()["rounds"][-1]

    def seen(self, by=None):
        return (by or self.host).get(self.path).raise_for_status().json()

    def once(self, condition, seconds=20):
        return eventually(lambda: condition(seen := self.seen()) and seen, seconds)

    def column(self, name):
        return {row["name"]: row[name] for row in self.seen()["standings"]}

    def sit(self, board, side):
        """The socket of a player who opens their board."""
        return self.players[board[side]].socket(board["game"])

    def run_out_of_time(self, board):
        """Returns the board's result once it is counted."""
        lapse = "UPDATE matches SET deadline = 1, version = version + 1 WHERE id = ?"
        self.site.sql(lapse, board["game"])
        return self.result_of(board)

    def result_of(self, board):
        def results():
            boards = (one for round in self.seen()["rounds"] for one in round)
            return [one["result"] for one in boards if one["game"] == board["game"]]

        return eventually(lambda: results()[0], 20)

    def south_wins(self, boards):
        """Returns the tournament once the results are counted."""
        games = {board["game"]: board["north"] for board in boards if board["game"]}
        for game, north in games.items():
            socket = self.players[north].socket(game)
            socket.send("resign")
            socket.state_with(status="finished")
            socket.close()
        return self.once(
            lambda seen: all(b["result"] for r in seen["rounds"] for b in r if b["game"] in games)
        )
