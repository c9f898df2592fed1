"""Games in which people come and go, as an earlier release plays them, and who has played what by today's rules.

Some of the files in tests/games/stored are these games too.
"""

import uuid

from tests.support.client import KING_AND_PEASANT, Table, first_legal, of_seats, ok

BENS_KEY = "player_of_ben_0123456789abcdefghij"
ADA, BEN, CEM, DORA = ({"player": n, "name": name} for n, name in ((0, "Ada"), (1, "Ben"), (3, "Cem"), (4, "Dora")))


class Scene:
    """It sends each request under an idempotency key, and keeps it in `sent`."""

    def __init__(self, api, let_bots_play, **options):
        self._api, self._let_bots_play, self.sent = api, let_bots_play, []
        body = {"ruleset": KING_AND_PEASANT, "seats": [{"name": "Ada"}, *[{}] * 4], "seed": "past", "options": options}
        self.table = Table(api, self._send("POST", "/v1/games", body, None))
        self.join("Ben", token=BENS_KEY)
        self.send("DELETE", f"/seats/{self.join('Zed')}", who=2)
        self.join("Cem")
        self.join("Dora")
        self.send("POST", "/messages", {"text": "Prost!"}, 0)
        self.send("POST", "/start")

    def send(self, method, path, body=None, who="host"):
        return self._send(method, self.table.path + path, body, self.table.tokens[who])

    def _send(self, method, path, body, token):
        request = {"method": method, "path": path, "body": body, "token": token, "key": str(uuid.uuid4())}
        response = self._api.request(**request)
        assert response.ok, response.text
        self.sent.append(request)
        return response.json()

    def join(self, name, **fields):
        seated = self.send("POST", "/seats", {"name": name, "invite": self.table.created["invite"], **fields}, None)
        self.table.tokens[seated["seat"]] = seated["token"]
        return seated["seat"]

    def vacate(self, seat, who):
        self.send("DELETE", f"/seats/{seat}", who=who)
        del self.table.tokens[seat]

    def play_until(self, round, phase="play"):
        while ((game := self.table.summary())["round"], game["phase"]) != (round, phase):
            if game["seats"][game["turn"]]["bot"]:
                self._let_bots_play()
            else:
                ok(self.table.move(game["turn"], first_legal(self.table.view(game["turn"]))))
        return game


def back_and_gone(api, let_bots_play):
    """Dora is removed, and is back by the host's token two rounds on. Then the best seat's player goes home."""
    scene = Scene(api, let_bots_play, rounds=5)
    scene.send("POST", "/moves", first_legal(view := scene.table.view_on_turn()), view["you"])
    scene.vacate(3, "host")
    scene.play_until(3)
    scene.table.tokens[3] = scene.send("POST", "/seats/3/token")["token"]
    scores = of_seats(scene.play_until(4), "score")
    scene.vacate(best := scores.index(max(scores)), best)
    scene.rounds = [[ADA, BEN, CEM, last] for last in (DORA, {"player": 5, "name": "Dora"}, DORA)]
    return scene


def ended_without_its_leader(api, let_bots_play):
    """The earlier rule gives the game to that seat, which a bot has."""
    scene = back_and_gone(api, let_bots_play)
    scene.send("POST", "/end")
    scene.send("POST", "/rematch")
    return scene


def dropping_in(api, let_bots_play):
    """Eli drops in, Cem goes home between two rounds and Fay takes that seat. The first release cannot play it."""
    scene = Scene(api, let_bots_play, rounds=4, drop_in=True)
    scene.join("Eli")
    scene.send("PATCH", "/seats/0", {"name": "Adele"}, 0)
    scene.send("PATCH", "", {"bot_delay_ms": 1})
    scene.play_until(1, "duel_offer")
    scene.vacate(2, 2)
    second = scene.play_until(2)
    scene.join("Fay")
    scene.table.created["invite"] = scene.send("POST", "/invite")["invite"]
    scene.play_until(4)
    assert second["open_seats"] == [2]
    adele, eli, fay = ADA | {"name": "Adele"}, {"player": 5, "name": "Eli"}, {"player": 6, "name": "Fay"}
    scene.rounds = [[adele, BEN, CEM, DORA, None], [adele, BEN, None, DORA, eli], [adele, BEN, fay, DORA, eli]]
    return scene
