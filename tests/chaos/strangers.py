"""Sends parties of strangers to quick play. Nobody else may use it meanwhile, or their tables could not be foretold."""

import itertools
from concurrent.futures import ThreadPoolExecutor

from tests.chaos.host import TURNS, Host
from tests.chaos.records import Record, SentWrite
from tests.chaos.sending import KeyedWrite, new_player_key
from tests.chaos.table import Table
from tests.support.apps import ADMIN, CLUB

SEATS, TABLES = 4, 2
LONGEST_WAIT = 600


class Strangers(Host):
    """Their tables have no host, so an admin ends them."""

    def run(self, number):
        if number < 3:
            self._late_share = 1
        self._bearer = CLUB if self._table.record.opened_by_app else None
        self._unused = itertools.chain([self._table], iter(self._new_table, None))
        self._tables = {}
        with ThreadPoolExecutor(SEATS * TABLES) as pool:
            asking = [pool.submit(self._ask, "quick plays", self._wish(LONGEST_WAIT)) for _ in range(SEATS * TABLES)]
        for asked in asking:
            self._sit_down(*asked.result())
        self._repeat_late()
        for table in list(self._tables.values()):
            table.take_turns(TURNS)
            self._end(table)
        self._wait_for_bots()
        self._repeat_late()
        self._give_up()

    def _wait_for_bots(self):
        sent, *rest = self._ask("quick plays that get bots", self._wish(1))
        sent.further = [{"type": "seat_taken", "seat": seat, "bot": "steady"} for seat in range(1, SEATS)]
        table = self._sit_down(sent, *rest)
        table.record.seats[1:] = ["Steady bot"] * (SEATS - 1)
        while self._client.read(table.path)["status"] == "waiting":
            self._client.pause()
        self._end(table)

    def _give_up(self):
        """One asks a second time under a new key, as after a reload, and then leaves."""
        wish = self._wish(LONGEST_WAIT) | {"token": new_player_key()}
        sent, *rest = self._ask("quick plays of one who waits", wish)
        table = self._sit_down(sent, *rest)
        sent.marks_repeats = False
        KeyedWrite(sent.answers, "POST", "/v1/quick-play", wish, self._bearer).send(self._client)
        self._repeat_late()
        table.read_back(self._client)  # the last chance
        _, write = table.write(SentWrite("desertions", None), "DELETE", f"{table.path}/seats/0", token=wish["token"])
        while self._client.request("GET", table.path).ok:  # If its replica was killed, a worker deletes it.
            self._client.pause()
        write.send(self._client)

    def _wish(self, seconds):
        wish = {"ruleset": "karnoeffel", "name": next(self._names), "bots_after_seconds": seconds}
        wish |= {"token": new_player_key()} if self._dice.random() < 0.5 else {}
        return wish | ({"ref": wish["name"]} if self._bearer else {})

    def _ask(self, kind, wish):
        sent = SentWrite(kind, {"type": "seat_taken", "name": wish["name"]})
        with self._client.twin() as client:
            response, write = self._table.send(sent, "POST", "/v1/quick-play", wish, self._bearer, client)
        assert response.status_code == 201, response.text
        return sent, write, response.json()

    def _sit_down(self, sent, write, reply):
        """Only the reply says in which record the write belongs."""
        game_id, seat = reply["game_id"], reply["seat"]
        if game_id not in self._tables:
            table = self._tables[game_id] = next(self._unused)
            table.record.id, table.record.ruleset, table.record.seats = game_id, "karnoeffel", [None] * SEATS
            table.record.quick, table.host_token = True, ADMIN
        table = self._tables[game_id]
        sent.event["seat"] = seat
        table.record.writes.append(sent)
        table.record.seats[seat], table.tokens[seat] = sent.event["name"], reply["token"]
        self._perhaps_repeat_late(write)
        return table

    def _new_table(self):
        table = Table(self._client, Record(hosted=True, opened_by_app=bool(self._bearer)), self._dice)
        self._register(table)
        return table
