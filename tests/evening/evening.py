"""An evening that can be repeated: every operation on a table, in any order, among moves, clocks and bots."""

import uuid
from collections import Counter
from itertools import count
from random import Random
from typing import NamedTuple

from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, NAMES, Table, ok, refused
from tests.support.stored import secrets_from, snapshot

# A refusal that the dice may well earn. Any other is a fault.
EARNED = {"forbidden", "game_full", "game_not_in_play", "game_paused", "not_enough_players", "seat_empty"}
EARNED |= {"game_already_started", "invite_required", "already_seated"}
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


class Sent(NamedTuple):
    method: str
    path: str  # below the game's, unless it starts with /v1
    body: dict | None
    token: str | None
    reply: dict | None
    refusal: str | None


class Evening:
    """`look(evening)` is called after every step. `met` counts the meetings of features that a run has reached.

    `app` is the key of the app "club", if the table is to be its own.
    """

    def __init__(self, seed, api, redis, clock, worker, look, house_rules=None, app=None):
        self.dice, self.redis, self.clock, self.worker, self.look = Random(seed), redis, clock, worker, look
        self.met, self._house_rules, self.app, self._numbers = Counter(), house_rules or {}, app, count(1)
        with secrets_from(self.dice):
            self.table = Table(api, ok(api.post("/v1/games", self._new_table(seed), token=app), 201))
        self.opened_as, self._invite = self.table.created, self.table.created["invite"]
        self._note("a seat starts away", any(seat["away"] for seat in self.opened_as["seats"]))
        # The tokens that may hold a seat. One that is given out again has another number.
        self.people = {seat["token"]: 0 for seat in self.opened_as["seats"] if seat["token"]}
        self.seats = {}  # the tokens, by seat
        self.sent = []  # in this step
        self._went = []  # the token and ref of each who has left or was removed
        self._gone, self._last_moves, self._repeats, self._newcomers = [], {}, [], set()
        self._after_a_step()

    def run(self, steps):
        for _ in range(steps):
            weights = self._weights()
            self.dice.choices(list(weights), list(weights.values()))[0]()
            self._after_a_step()
        self._bring_to_an_end()

    def _new_table(self, seed):
        dice, tricks = self.dice, seed % 4 == 3
        people = [self._person(name) | {"away": dice.random() < 0.05} for name in NAMES[:4]]
        seats = [people[0], *(dice.choices([person, {"bot": "steady"}, {}], [6, 1, 1])[0] for person in people[1:])]
        return {
            "ruleset": KARNOEFFEL if tricks else KING_AND_PEASANT,
            "seats": seats + [{}] * (not tricks and dice.random() < 0.5),
            "options": self._options(tricks, drop_in=seed % 4 > 0),
            "turn_seconds": CLOCK,
            "away_after": dice.choice([None, 1, 2]),
            "shared_host": dice.random() < 0.5,
            "seed": str(seed) if seed % 7 == 6 else None,  # which exempts the host
            "host_token": dice.choice([None, people[0].get("token")]),
            "title": dice.choice([None, "Thursday"]),
            "hints": dice.random() < 0.85,
            "rematches": dice.random() < 0.7,
            "shuffle_seats": dice.random() < 0.3,
        }

    def _options(self, tricks, drop_in, endless=True):
        if tricks:
            return {"rounds_to_win": self.dice.choice([0, 2] if endless else [2])}
        rounds = self.dice.choice([0, 0, 3] if endless else [3])
        return {"rounds": rounds, "drop_in": drop_in, "duel_wins": 2, "duel_fold_limit": 2} | self._house_rules

    def _other_options(self):
        tricks, drop_in = self.summary["ruleset"] == KARNOEFFEL, self.dice.random() < 0.7
        return self._options(tricks, drop_in, bool(self.seats)) | ({} if tricks else {"twos_high": drop_in})

    def _person(self, name):
        """Some bring a key, and an app knows each by a ref."""
        key = {"token": self._new_key()} if self.dice.random() < 0.6 else {}
        return {"name": name} | key | ({"ref": name.lower()} if self.app else {})

    def _new_key(self):
        return f"player_{self.dice.getrandbits(128):032x}"

    def _weights(self):
        game = self.summary
        anywhere = {self._talk: 1, self._repeat: 2, self._rename: 1, self._new_invite: 1}
        anywhere |= {self._replace_token: 3, self._new_host_token: 0.7, self._replace_key: 1.5}
        if game["status"] == "finished":
            return anywhere | {self._rematch: 10}
        comings = {self._join: 5, self._step_away: 4, self._come_back: 6, self._change_table: 2}
        comings |= {
            self._join_again: 9 if self._went else bool(self._gone),
            self._vacate: 2,
            self._go_home: 3 * bool(self.seats),
        }
        if game["status"] == "waiting":
            return anywhere | comings | {self._come_back: 15, self._start: 5, self._end: 0.2, self._pause: 0.5}
        # A duel is short and a round is long, so that both are interrupted alike the round is played in strides.
        play = {self._move: 12, self._play_on: 25 if game["phase"] == "play" else 0, self._wait: 8, self._let_bots: 8}
        rare = {self._pause: 3, self._last_round: 0.5, self._end: 0.3, self._all_step_away: 1}
        rare |= {self._replace_token: 8, self._all_go_home: 0.3}
        if game["phase"] != "play":
            rare |= {
                self._move: 40,
                self._pause: 12,
                self._last_round: 1.5,
                self._duellist_leaves: 20 if game["phase"] == "duel" or game["paused"] else 1,
            }
        if any(game["seats"][seat]["handed_over"] for seat in self.seats):
            rare |= {self._pry: 8}
        if game["paused"]:
            rare |= {self._pause: 20, self._last_round: 3}
        return anywhere | comings | play | rare

    def _after_a_step(self):
        self.summary, self.seats, before = self.table.summary(), {}, list(self.people)
        self.look(self)
        self.seats.pop(None, None)  # a key that is only the host now
        self.people = {token: number for token, number in self.people.items() if token in self.seats.values()}
        self._gone = [token for token in (*self._gone, *before) if token not in self.people]
        self.sent = []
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
        for _ in range(90):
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
        before = None if key else snapshot(self.redis, self.table)  # With a key it is a legal move.
        response = self.table.api.request(*request)
        if not response.ok:
            assert response.json()["code"] in EARNED, (request, response.text)
            assert snapshot(self.redis, self.table) == before
            self.sent.append(Sent(method, path, body, token, None, response.json()["code"]))
            return None
        assert "Idempotent-Replayed" not in response.headers, request
        self._repeats.append((request, self.people.get(token)))
        self.sent.append(Sent(method, path, body, token, response.json(), None))
        return response.json()

    def _give_out(self, token, is_a_new_player=False):
        self.people[token] = next(self._numbers)
        # Each player counts their keys from 1, as the one before them in the seat did, and keeps them.
        self._last_moves[token] = 0 if is_a_new_player else self.people[token] * 1000

    def _as_host(self):
        """Mostly the host, and sometimes a player, who may or may not be allowed."""
        if self.app and self.dice.random() < 0.3:
            return self.app
        return self.dice.choice([*self.seats.values(), *[self.table.tokens["host"]] * (len(self.seats) + 1)])

    def _any_seat(self):
        return self.dice.randrange(len(self.summary["seats"]))

    def _for_seat(self, seat):
        return self.dice.choice([self.seats.get(seat), None]) or self._as_host()

    def _note(self, meeting, happened=True):
        self.met[meeting] += bool(happened)

    def _move(self):
        """The mover's new view, if a person could move."""
        view, seat, api = None, self.summary["turn"], self.table.api
        if self.summary["paused"] and self.seats:
            assert self._send("POST", "/moves", {"type": "pass"}, next(iter(self.seats.values()))) is None
        if (token := self.seats.get(seat)) and not self.summary["seats"][seat]["handed_over"]:
            hint = ok(api.get(f"{self.table.path}/{'hint' if self.summary['hints'] else 'view'}", token=token))
            hint = hint if self.summary["hints"] else hint["legal_moves"][0]
            number = self._last_moves[token] = self._last_moves.get(token, 0) + 1
            view = self._send("POST", "/moves", hint, token, key=str(number))
            self._note("a move by one who is away", self.summary["seats"][seat]["away"])
            self._note("a move by a newcomer", token in self._newcomers)
        return view

    def _play_on(self):
        """Up to the round's end, with nobody looking."""
        for _ in range(12):
            if not (view := self._move()):
                self._let_bots()
            self.summary = view or self.table.summary()
            if self.summary["phase"] != "play" or self.summary["paused"]:
                return

    def _let_bots(self):
        self.clock.advance(self.summary["bot_delay_ms"] / 1000)
        self.worker.catch_up()

    def _wait(self):
        self.clock.advance(CLOCK)
        self.worker.catch_up()

    def _join(self):
        guest = self._person(f"Eli {next(self._numbers)}") if self.dice.random() < 0.8 else {"bot": "random"}
        seated = self._send("POST", "/seats", {"name": "Bot"} | guest, self.app if "ref" in guest else self._as_host())
        if seated and seated["token"]:
            self._give_out(seated["token"], is_a_new_player=True)
            if self.summary["status"] == "playing":
                self._newcomers.add(seated["token"])
                self._note("a newcomer in a seat that had a holder", seated["seat"] in self.summary["open_seats"])

    def _join_again(self, token=None):
        """With a token that has lost its seat in any way, or by the ref of anybody who has been here."""
        guest = {"name": f"Back {self.dice.randrange(9)}", "invite": self._invite}
        old, ref = self._somebody_gone()
        if ref and not token and self.dice.random() < 0.7:
            seated = self._send("POST", "/seats", guest | {"ref": ref}, self.app)
        else:
            guest["token"] = token or old
            seated = self._send("POST", "/seats", guest, self.dice.choice([None, None, self._as_host()]))
        if seated:
            self._give_out(seated["token"])
            self._went = [went for went in self._went if seated["token"] != went[0] != old]

    def _somebody_gone(self):
        """A token and a ref. Mostly they are of one who went, but the token may also have been replaced."""
        others = [(token, self.app and "ada") for token in self._gone[-3:]] or [(self._new_key(), None)]
        return self.dice.choice(self._went * 6 + others)

    def _go_home(self):
        self._vacate(self.dice.choice(list(self.seats)))

    def _all_go_home(self):
        while self.seats and self.summary["status"] == "playing":
            self._vacate(*next(iter(self.seats.items())))
            self._after_a_step()

    def _vacate(self, seat=None, token=None):
        seat = self._any_seat() if seat is None else seat
        ref = self.app and ok(self.table.api.get(self.table.path, token=self.app))["seats"][seat]["ref"]
        if after := self._send("DELETE", f"/seats/{seat}", None, token or self._for_seat(seat)):
            self._went += [(self.seats[seat], ref)] if seat in self.seats else []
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

    def _replace_token(self, seat=None, by=None):
        """For the same player or a substitute, with a token that is made up, new, or has been here before."""
        dice, seat = self.dice, self._any_seat() if seat is None else seat
        by, body = by or dice.choice([self._for_seat(seat), self._as_host()]), {}
        old, ref = self._somebody_gone()
        if dice.random() < 0.35:
            body["name"] = f"Fritz {next(self._numbers)}"
        if dice.random() < 0.5:
            body["token"] = dice.choice([self._new_key(), old, *list(self.seats.values())[:1]])
        if by == self.app and dice.random() < 0.5:
            body["ref"] = dice.choice([ref, f"ref {next(self._numbers)}"])
        if replaced := self._send("POST", f"/seats/{seat}/token", body or None, by):
            self._give_out(replaced["token"])
            self._note("a duellist's seat gets a token", self.summary["phase"] == "duel" and by != self.seats.get(seat))

    def _pry(self):
        """A handed-over token tries what it can. If it leaves, it comes back in the next step."""
        handed_over = [seat for seat in self.seats if self.summary["seats"][seat]["handed_over"]]
        token = self.seats[seat := self.dice.choice(handed_over)]
        moves = [request for request, _ in self._repeats if request[1].endswith("/moves")][-6:]
        replies = [self.table.api.request(*request[:3], token, request[4]) for request in moves]
        replies += [self.table.api.post(f"{self.table.path}/moves", {"type": "pass"}, token=token)]
        replies += [self.table.api.get(f"{self.table.path}/hint", token=token)] * self.summary["hints"]
        refusal = "game_paused" if self.summary["paused"] else "handed_over"
        assert {refused(reply)[1] for reply in replies} - {"stale_version"} == {refusal}
        if self.dice.random() < 0.6:
            self._replace_token(seat, token)
        else:
            self._vacate(seat, token)
            self._after_a_step()
            self._join_again(token)

    def _new_host_token(self):
        keys = [token for token in self.seats.values() if token.startswith("player_")]
        body = {"host_token": self.dice.choice([None, self._new_key(), *keys[:1]])}
        if replaced := self._send("POST", "/host-token", body, self._as_host()):
            self.table.tokens["host"] = replaced["host_token"]
            self._note("the host's token is replaced")

    def _replace_key(self):
        tokens = (*self.seats.values(), *[token for token, _ in self._went] * 3, self.table.tokens["host"])
        if keys := [token for token in tokens if token.startswith("player_")]:
            old, new = self.dice.choice(keys), self._new_key()
            reply = ok(self.table.api.post("/v1/me/key", {"key": new}, token=old))
            self.sent.append(Sent("POST", "/v1/me/key", {"key": new}, old, reply, None))
            self._give_out(new)
            self._went = [(new if token == old else token, ref) for token, ref in self._went]
            if self.table.tokens["host"] == old:
                self.table.tokens["host"] = new
            seat = next((seat for seat, token in self.seats.items() if token == old), None)
            has_turn = seat is not None and seat == self.summary["turn"]
            row = (seat, has_turn and not self.summary["seats"][seat]["handed_over"])
            listed = seat is not None or self.table.tokens["host"] == new
            assert (self._as_listed_for(old), self._as_listed_for(new)) == ([], [row] * listed)

    def _as_listed_for(self, key):
        games = ok(self.table.api.get("/v1/me/games", token=key))["games"]
        return [(game["you"], game["your_turn"]) for game in games if game["id"] == self.table.id]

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
        if self.dice.random() < 0.5:
            change["title"] = self.dice.choice(["", "Friday"])
            change["away_after"] = self.dice.choice([0, 1, 2]) if change["turn_seconds"] else 0
        if self.dice.random() < (0.7 if self.summary["status"] == "waiting" else 0.1):
            change["options"] = self._other_options()
        if self._send("PATCH", "", change, self._as_host()):
            self._note("the house rules change in the waiting room", "options" in change)

    def _new_invite(self):
        if replaced := self._send("POST", "/invite", None, self._as_host()):
            self._invite = replaced["invite"]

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
        wish = {"ask": ask, "shuffle_seats": self.dice.random() < 0.3}
        if ask and self.dice.random() < 0.5:
            wish["options"] = self._other_options()
        if following := self._send("POST", "/rematch", wish, token):
            self.opened_as, self.table.id, self.table.path = following, following["id"], f"/v1/games/{following['id']}"
            self._repeats, self._last_moves, self._newcomers, self._went = [], {}, set(), []
            self._note("an asked rematch", ask)
            self._note("a rematch with other house rules", "options" in wish)
            self._note("a rematch with drawn seats", wish["shuffle_seats"])

    def _repeat(self):
        """Any earlier request, sent again. It changes nothing, even if its sender or their seat is gone."""
        # Moves and talk are a player's own, and a token that has had another seat or none since is somebody else.
        dead = set(self._gone) - {self.table.tokens["host"]}
        repeats = [
            request
            for request, number in self._repeats
            if not request[1].endswith(("/moves", "/messages"))
            or request[3] in dead
            or number == self.people.get(request[3])
        ]
        if repeats:
            request, before = self.dice.choice(repeats), snapshot(self.redis, self.table)
            response = self.table.api.request(*request)
            assert "Idempotent-Replayed" in response.headers or response.json()["code"] == "bad_token", request
            assert snapshot(self.redis, self.table) == before
            self._note("a repeat of a move by one who has gone", request[1].endswith("/moves") and not response.ok)
