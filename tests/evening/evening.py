"""A seeded evening: every operation on a table, in any order, among moves, clocks and bots."""

import uuid
from collections import Counter
from random import Random

from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, ok
from tests.support.stored import snapshot

# A refusal that the dice may well earn. Any other is a fault.
EARNED = {"forbidden", "game_full", "game_not_in_play", "game_paused", "not_enough_players", "seat_empty"}
EARNED |= {"game_already_started", "invite_required"}
CLOCK = 20


def house_rules(seed):
    """A mixture in which most are on."""
    dice = Random(f"house rules {seed}")
    flags = ("twos_high", "equal_rank", "final_pass", "revolution", "vice_titles", "king_chooses")
    return {name: dice.random() < 0.75 for name in flags} | {
        "count": dice.choice(["same", "at_least"]),
        "leader": dice.choice(["lowest_club", "peasant", "king"]),
        "exchange": dice.choice([0, 1, 1, 2, 2, 3, 3]),
    }


class Evening:
    """`look(evening)` is called after every step. `met` counts the meetings of features that a run has reached."""

    def __init__(self, seed, api, redis, clock, worker, look, house_rules=None):
        self.dice, self.redis, self.clock, self.worker, self.look = Random(seed), redis, clock, worker, look
        self.met, self._house_rules = Counter(), house_rules or {}
        self.table = api.create(seed=str(seed), **self._new_table(seed))
        self.people = {seat["token"]: 0 for seat in self.table.created["seats"] if seat["token"]}  # and when each came
        self.opened_as = self.summary = self.table.summary()
        self.seats = {}  # the tokens, by seat
        self._last_moves, self._repeats = {}, []
        self._after_a_step()

    def run(self, steps):
        for _ in range(steps):
            weights = self._weights()
            self.dice.choices(list(weights), list(weights.values()))[0]()
            self._after_a_step()
        self._bring_to_an_end()

    def _new_table(self, seed):
        dice, tricks = self.dice, seed % 4 == 3
        if tricks:
            options = {"rounds_to_win": dice.choice([0, 2])}
        else:
            options = {"rounds": dice.choice([0, 0, 3]), "drop_in": seed % 4 > 0, "duel_wins": 2, "duel_fold_limit": 2}
            options |= self._house_rules
        seats = [{"name": "Ada"}, *dice.choices([{"name": "Ben"}, {"bot": "steady"}, {}], [6, 1, 1], k=3)]
        return {
            "ruleset": KARNOEFFEL if tricks else KING_AND_PEASANT,
            "seats": seats + [{}] * (not tricks and dice.random() < 0.5),
            "options": options,
            "turn_seconds": CLOCK,
            "away_after": dice.choice([None, 1, 2]),
            "shared_host": dice.random() < 0.5,
        }

    def _weights(self):
        game = self.summary
        anywhere = {self._talk: 1, self._repeat: 2, self._replace_token: 1, self._rename: 1, self._new_invite: 1}
        if game["status"] == "finished":
            return anywhere | {self._rematch: 10}
        comings = {self._join: 5, self._vacate: 4, self._step_away: 4, self._come_back: 6, self._change_table: 2}
        if game["status"] == "waiting":
            return anywhere | comings | {self._come_back: 15, self._start: 5, self._end: 0.2, self._pause: 0.5}
        # A duel is short and a round is long, so that both are interrupted alike the round is played in strides.
        play = {self._move: 12, self._play_on: 25 if game["phase"] == "play" else 0, self._wait: 8, self._let_bots: 8}
        rare = {self._pause: 3, self._last_round: 0.5, self._end: 0.3, self._all_step_away: 1}
        if game["phase"] != "play":
            rare |= {
                self._move: 40,
                self._pause: 12,
                self._last_round: 1.5,
                self._duellist_leaves: 20 if game["phase"] == "duel" or game["paused"] else 1,
            }
        if game["paused"]:
            rare |= {self._pause: 20, self._last_round: 3}
        return anywhere | comings | play | rare

    def _after_a_step(self):
        self.summary, self.seats = self.table.summary(), {}
        self.look(self)
        self._note("a public table in play", self.summary["public"] and self.summary["status"] == "playing")

    def _bring_to_an_end(self):
        """Whatever has happened, the people and the service can finish the game by playing."""
        if self.summary["status"] != "playing":
            return
        self.table.change(paused=False, bot_delay_ms=0)
        ok(self.table.post("/end", {"after_round": True}, "host"))
        self._after_a_step()
        for seat, token in self.seats.items():
            self._send("PATCH", f"/seats/{seat}", {"away": False}, token)
        for _ in range(60):
            self._play_on()
            self._after_a_step()
            if self.summary["status"] == "finished":
                return
        raise AssertionError(f"This game does not end: {self.summary}")

    def _send(self, method, path, body=None, token=None, key=None):
        """The reply, or None for a refusal, which must have changed nothing."""
        request = (
            method,
            self.table.path + path,
            body,
            token,
            key or str(uuid.UUID(int=self.dice.getrandbits(128), version=4)),
        )
        before = snapshot(self.redis, self.table)
        response = self.table.api.request(*request)
        if not response.ok:
            assert response.json()["code"] in EARNED, (request, response.text)
            assert snapshot(self.redis, self.table) == before
            return None
        assert "Idempotent-Replayed" not in response.headers, request
        self._repeats.append(request)
        return response.json()

    def _as_host(self):
        """Mostly the host, and sometimes a player, who may or may not be allowed."""
        return self.dice.choice([*self.seats.values(), *[self.table.tokens["host"]] * (2 * len(self.seats) + 1)])

    def _any_seat(self):
        return self.dice.randrange(len(self.summary["seats"]))

    def _for_seat(self, seat):
        return self.dice.choice([self.seats.get(seat), None]) or self._as_host()

    def _note(self, meeting, happened=True):
        self.met[meeting] += bool(happened)

    def _move(self):
        seat, api = self.summary["turn"], self.table.api
        if self.summary["paused"] and self.seats:
            assert self._send("POST", "/moves", {"type": "pass"}, next(iter(self.seats.values()))) is None
        if token := self.seats.get(seat):
            hint = ok(api.get(f"{self.table.path}/hint", token=token))
            # Each holder of a seat counts their keys from 1, as the one before did.
            number = self._last_moves[token] = self._last_moves.get(token, 0) + 1
            assert self._send("POST", "/moves", hint, token, key=str(number))
            self._note("a move by one who is away", self.summary["seats"][seat]["away"])
            self._note("a move by a newcomer", self.people[token])

    def _play_on(self):
        """Up to the round's end, with nobody looking."""
        for _ in range(12):
            self._move()
            self._let_bots()
            self.summary = self.table.summary()
            if self.summary["phase"] != "play" or self.summary["paused"]:
                return

    def _let_bots(self):
        self.clock.advance(self.summary["bot_delay_ms"] / 1000)
        self.worker.catch_up()

    def _wait(self):
        self.clock.advance(CLOCK)
        self.worker.catch_up()

    def _join(self):
        guest = self.dice.choice([{"name": "Eli"}] * 4 + [{"bot": "random"}])
        if (seated := self._send("POST", "/seats", guest, self._as_host())) and seated["token"]:
            dropped_in = self.summary["status"] == "playing"
            self.people[seated["token"]] = (self.summary["last_event_id"] + 1) * dropped_in
            self._note(
                "a newcomer in a seat that had a holder", dropped_in and seated["seat"] in self.summary["open_seats"]
            )

    def _vacate(self, seat=None):
        seat = self._any_seat() if seat is None else seat
        if after := self._send("DELETE", f"/seats/{seat}", None, self._for_seat(seat)):
            self._note("the last person leaves", list(self.seats) == [seat])
            assert not (after["paused"] and list(self.seats) == [seat])
            self._note("a duellist leaves a duel", self.summary["phase"] == "duel" and after["phase"] == "play")
            self._note("a deal in a pause", after["paused"] and after["round"] > self.summary["round"])

    def _duellist_leaves(self):
        if self.dice.random() < 0.4:
            self.summary = self.table.change(paused=True)
        section = self.table.view()[KING_AND_PEASANT]
        titles = [title for title in ("king", "peasant", "vice_king") if section[title] is not None]
        self._vacate(section[self.dice.choice(titles)] if titles else None)

    def _replace_token(self):
        seat = self._any_seat()
        if replaced := self._send("POST", f"/seats/{seat}/token", None, self._for_seat(seat)):
            token, arrivals = replaced["token"], [e for e in self.table.events() if e["type"] == "seat_taken"]
            came = [event["id"] * event["sitting_out"] for event in arrivals if event["seat"] == seat]
            self.people[token] = came[-1] if came else 0
            self._last_moves[token] = self.summary["version"] * 1000  # The seat keeps its keys.

    def _step_away(self):
        if self.seats:
            seat = self.dice.choice(list(self.seats))
            self._send("PATCH", f"/seats/{seat}", {"away": True}, self._for_seat(seat))

    def _all_step_away(self):
        for seat, token in self.seats.items():
            self._send("PATCH", f"/seats/{seat}", {"away": True}, token)
        self._note("the last person goes away", self.seats)

    def _come_back(self):
        if away := [seat["seat"] for seat in self.summary["seats"] if seat["away"]]:
            seat = self.dice.choice(away)
            self._send("PATCH", f"/seats/{seat}", {"away": False}, self._for_seat(seat))

    def _rename(self):
        seat = self._any_seat()
        self._send("PATCH", f"/seats/{seat}", {"name": f"Guest {self.dice.randrange(9)}"}, self._for_seat(seat))

    def _pause(self):
        if self._send("PATCH", "", {"paused": not self.summary["paused"]}, self._as_host()):
            self._note("a pause in a duel", self.summary["phase"] == "duel" and not self.summary["paused"])

    def _change_table(self):
        change = {
            "turn_seconds": self.dice.choice([0, CLOCK, CLOCK]),
            "bot_delay_ms": self.dice.choice([0, 1000, 1000]),
        }
        if not (self.summary["seeded"] or self.summary["shared_host"]):
            change["public"] = self.dice.random() < 0.7
        self._send("PATCH", "", change, self._as_host())

    def _new_invite(self):
        self._send("POST", "/invite", None, self._as_host())

    def _talk(self):
        self._send("POST", "/messages", {"text": "Prost!"}, self._as_host())

    def _start(self):
        self._send("POST", "/start", None, self._as_host())

    def _end(self):
        self._send("POST", "/end", None, self._as_host())

    def _last_round(self):
        if self._send("POST", "/end", {"after_round": True}, self._as_host()):
            self._note("the last round is called in a pause", self.summary["paused"])
            self._note("the last round is called between rounds", self.summary["phase"] != "play")

    def _rematch(self):
        ask, token = self.dice.random() < 0.7, self._as_host()
        self.opened_as = self._send("POST", "/rematch", {"ask": ask}, token)
        self.table.id = self.opened_as["id"]
        self.table.path = f"/v1/games/{self.table.id}"
        self.people, self._repeats, self._last_moves = dict.fromkeys(self.people, 0), [], {}
        self._note("an asked rematch", ask)

    def _repeat(self):
        """Any earlier request, sent again. It changes nothing, even if its sender or their seat is gone."""
        if self._repeats:
            request, before = self.dice.choice(self._repeats), snapshot(self.redis, self.table)
            response = self.table.api.request(*request)
            assert "Idempotent-Replayed" in response.headers or response.json()["code"] == "bad_token", request
            assert snapshot(self.redis, self.table) == before
            self._note("a repeat of a move by one who has gone", request[1].endswith("/moves") and not response.ok)
