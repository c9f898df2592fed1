"""Honest games in which people come and go all the time. It shrugs off refusals, so it runs in earlier releases too."""

import json
import sys
from random import Random
from unittest.mock import patch

from stammtisch.api.app import create_app
from stammtisch.games.service import Service
from stammtisch.settings import Settings

APP = "app_" + "c" * 40
SETTINGS = {
    "STAMMTISCH_APPS": json.dumps([{"name": "club", "key": APP}]),
    "STAMMTISCH_RATE_LIMITS": "off",
    "STAMMTISCH_LOG_LEVEL": "error",
}
NAMES = ("Ada", "Ben", "Cem", "Dora", "Eli", "Fay")
CLOCK = 20


class Pub:
    """A service in this process, with the settings of the environment and a clock of its own."""

    def __init__(self, now):
        self.now = now
        self.service = Service(Settings.from_environment(), lambda: self.now)
        self._client, self._worker = create_app(self.service).test_client(), self.service.worker()

    def ask(self, method, path, body=None, token=None):
        """None for a refusal."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = self._client.open(path, method=method, json=body, headers=headers)
        assert response.status_code < 500, response.text
        return response.json if response.status_code < 400 else None

    def wait(self, seconds):
        self.now += seconds * 1000
        self._worker.catch_up()

    def replies(self, table):
        """For a `Copied`."""
        paths = {"": "", "/fairness": "", "/standings": "", "/record": "?limit=50"}
        replies, events = {path: self.ask("GET", table["path"] + path + query) for path, query in paths.items()}, []
        while page := self.ask("GET", f"{table['path']}/events?limit=1000&after_id={len(events)}")["events"]:
            events += page
        return replies | {"/events": {"events": events}}


def open_table(pub, seed, **newer):
    """What a `Crowd` needs to know of it, as plain data."""
    dice = Random(f"table {seed}")
    seats = [{"name": "Ada"}, *dice.choices([{"name": "Ben"}, {"bot": "steady"}, {}], [5, 1, 2], k=3)]
    if newer and dice.random() < 0.3:
        seats[0]["away"] = True
    body = {"seats": seats, "turn_seconds": CLOCK, "bot_delay_ms": 1000, "shared_host": dice.random() < 0.5, **newer}
    body |= {"away_after": dice.choice([None, 1, 2]), "ruleset": "karnoeffel", "options": {"rounds_to_win": 0}}
    if seed % 3:
        body |= {"ruleset": "king_and_peasant", "options": _house_rules(dice)}
    with patch("secrets.token_bytes", dice.randbytes):  # A `seed` would take no entropy, and leave no proof.
        created = pub.ask("POST", "/v1/games", body, APP)
    tokens = [seat["token"] for seat in created["seats"] if seat["token"]]
    return {"path": f"/v1/games/{created['id']}", "host": created["host_token"], "tokens": tokens, "went": []}


def _house_rules(dice):
    chosen = {"rounds": dice.choice([0, 0, 3]), "drop_in": dice.random() < 0.7, "king_chooses": dice.random() < 0.3}
    return chosen | dice.choice([{}, {}, {"decks": 1}])


class Crowd:
    def __init__(self, pub, table, seed):
        self.pub, self.table, self.dice = pub, table, Random(seed)

    def run(self, steps):
        for _ in range(steps):
            self._look()
            waiting, finished = (self.game["status"] == status for status in ("waiting", "finished"))
            weights = {self._join: 6, self._vacate: 5, self._new_token: 6, self._change_seat: 4 + 8 * waiting}
            weights |= {self._change_table: 1 + 6 * waiting, self._start: 2 * waiting, self._last_round: 0.3}
            weights |= {self._play: 10 * (not waiting), self._sleep: 2}
            self.dice.choices(list(weights), list(weights.values()))[0]()
            if finished:
                return

    def finish(self):
        if self.dice.random() < 0.5:
            self._ask("POST", "/end", {"after_round": True}, APP)
            for _ in range(5):
                self._look()
                self._play()
        self._ask("POST", "/end", None, APP)

    def _ask(self, method, path, body=None, token=None):
        return self.pub.ask(method, self.table["path"] + path, body, token)

    def _look(self):
        views = {token: self._ask("GET", "/view", None, token) for token in self.table["tokens"]}
        self.seats = {view["you"]: token for token, view in views.items() if view}
        self.table["went"] += [token for token, view in views.items() if not view]
        self.table["tokens"], self.game = list(self.seats.values()), self._ask("GET", "")

    def _for_a_seat(self, method, path, body=None):
        seat = self.dice.randrange(len(self.game["seats"]))
        callers = [APP, self.table["host"], self.seats.get(seat), self.dice.choice([None, *self.seats.values()])]
        return self._ask(method, f"/seats/{seat}{path}", body, self.dice.choice([*filter(None, callers)]))

    def _somebody(self):
        """Often one who has been here."""
        went = self.table["went"][-3:]
        return self.dice.choice([{}, {"ref": self.dice.choice(NAMES)}, *({"token": token} for token in went)])

    def _keep(self, seated):
        if seated and seated["token"]:
            self.table["tokens"].append(seated["token"])

    def _join(self):
        guest = {"name": self.dice.choice(NAMES), "entropy": str(self.dice.random()), **self._somebody()}
        guest = self.dice.choice([guest] * 6 + [{"bot": "random"}])
        self._keep(self._ask("POST", "/seats", guest, self.dice.choice([APP, self.table["host"]])))

    def _vacate(self):
        if len(self.seats) > 1 or self.dice.random() < 0.1:
            self._for_a_seat("DELETE", "")

    def _new_token(self):
        name = self.dice.choice([{}, {"name": self.dice.choice(NAMES)}])
        self._keep(self._for_a_seat("POST", "/token", self.dice.choice([None, name | self._somebody()])))

    def _change_seat(self):
        change = self.dice.choice([{"away": True}, {"away": False}, {"away": False}, {}])
        self._for_a_seat("PATCH", "", change | self.dice.choice([{}, {"name": self.dice.choice(NAMES)}]))

    def _change_table(self):
        changes = [{"away_after": self.dice.randrange(3)}, {"bot_delay_ms": self.dice.randrange(1, 1000)}]
        changes += [{"options": _house_rules(self.dice)}] * 4 * (self.game["status"] == "waiting")
        self._ask("PATCH", "", self.dice.choice(changes), APP)

    def _start(self):
        self._ask("POST", "/start", None, APP)

    def _last_round(self):
        self._ask("POST", "/end", {"after_round": True}, APP)

    def _sleep(self):
        for _ in range(self.dice.choice([1, 1, 3, 30])):
            self.pub.wait(CLOCK)

    def _play(self):
        """Up to the round's end."""
        game = self.game
        for _ in range(self.dice.randrange(1, 40)):
            token = self.seats.get(game["turn"])
            if hint := token and self._ask("GET", "/hint", None, token):
                game = self._ask("POST", "/moves", hint, token)
            else:
                self.pub.wait(1)
                game = self._ask("GET", "")
            if game["phase"] != "play":
                return


def leave_games(now, count):
    """Every other one is finished, and the rest are paused. Prints the time, and each table with its replies."""
    pub, games = Pub(now), []
    for seed in range(count):
        crowd = Crowd(pub, table := open_table(pub, seed), seed)
        crowd.run(35)
        crowd.finish() if seed % 2 else pub.ask("PATCH", table["path"], {"paused": True}, APP)
        games.append([table, pub.replies(table)])
    pub.service.close()
    print(json.dumps([pub.now, games]))


if __name__ == "__main__":
    leave_games(*map(int, sys.argv[1:]))
