"""Keeps a number of tables busy, one game after another, until told to finish."""

import itertools
import random
import threading
import time
from contextlib import suppress

from tests.chaos.client import Client, GaveUp, Tally
from tests.chaos.evening import Evening
from tests.chaos.host import Host
from tests.chaos.records import Record
from tests.chaos.regulars import Regulars
from tests.chaos.strangers import Strangers
from tests.chaos.table import Table, new_game
from tests.chaos.watching import Landlord
from tests.support.processes import wait_until

READ_BACK_SECONDS = 120
# The whole crowd has one address. The limits stay on, so that their counting meets the faults too.
ROOMY_LIMITS = {
    "STAMMTISCH_GAMES_PER_HOUR": 10**6,
    "STAMMTISCH_WRONG_TOKENS_PER_MINUTE": 10**6,
    "STAMMTISCH_MESSAGES_PER_MINUTE": 10**6,
    "STAMMTISCH_STREAMS_PER_TOKEN": 1000,
    "STAMMTISCH_STORED_KB_PER_DAY": 10**6,
}


class Crowd:
    def __init__(self, urls, tables, hosts, seed=0, app_share=0, every_write=False, views=True):
        """`every_write` takes an admin, and replicas that all know players and quick play. Old ones lack `views`."""
        self.tally = Tally()
        self._urls = urls
        self._seed = seed
        self._app_share = app_share
        self._numbers = itertools.count()
        self._host_numbers = itertools.count()
        self._hosts = hosts
        self._tables = []
        self._last_call = threading.Event()
        self._time_is_up = threading.Event()
        self._threads = [threading.Thread(target=self._play, daemon=True) for _ in range(tables)]
        self._threads += [threading.Thread(target=self._host, daemon=True) for _ in range(hosts)]
        self._kinds = (Host, Evening, Host, Regulars) if every_write else (Host, Evening, Host)
        if every_write:
            self._threads.append(threading.Thread(target=self._send_strangers, daemon=True))
        self._landlord, self._landlords_record = Landlord() if views else None, Record()

    @property
    def games_begun(self):
        return sum(not table.record.hosted for table in self._tables)

    def wait_for_moves(self, count=20, seconds=90):
        """And for some of the hosts' writes."""
        wanted = {"moves acknowledged": count, "writes by hosts": self._hosts}
        goals = {what: self.tally[what] + more for what, more in wanted.items()}
        wait_until(lambda: all(self.tally[what] >= goal for what, goal in goals.items()), seconds, "play to go on")

    def finish(self, seconds=120):
        """Give the games in hand that long to end. Returns the records of all."""
        self._last_call.set()
        give_up_at = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(give_up_at - time.monotonic(), 0))
        if self._landlord:
            with suppress(AssertionError):  # What is missing is then a violation.
                wait_until(self._landlord.has_every_end, max(give_up_at - time.monotonic(), 0))
            self._tables[0].record.surprises += self._landlords_record.surprises + [
                f"a key's stream has brought {game_id}, which is not its game" for game_id in self._landlord.strays()
            ]
        self._time_is_up.set()
        # The logs are read only now, so that a later fault cannot take back what was checked earlier.
        time_is_up = threading.Event()
        timer = threading.Timer(READ_BACK_SECONDS, time_is_up.set)
        timer.daemon = True
        timer.start()
        for table in self._tables:
            if not table.record.deleted:
                with Client(self._urls, self.tally, time_is_up, table.record.surprises) as client:
                    _noting_surprises(table.record, table.read_back, client)
        timer.cancel()
        return [table.record for table in self._tables]

    def listed(self, key, query=""):
        """The ids of the games that an app finds."""
        ids, cursor = [], ""
        with Client(self._urls, self.tally, threading.Event(), []) as client:
            while cursor is not None:
                page = client.read(f"/v1/app/games?{query}" + (cursor and f"&cursor={cursor}"), key)
                ids += [game["id"] for game in page["games"]]
                cursor = page["next_cursor"]
        return ids

    def _play(self):
        while not self._last_call.is_set():
            number, record = next(self._numbers), Record(watched=bool(self._landlord))
            dice = random.Random(f"{self._seed}/{number}")
            record.opened_by_app = dice.random() < self._app_share
            with Client(self._urls, self.tally, self._time_is_up, record.surprises) as client:
                table = Table(client, record, dice)
                self._tables.append(table)
                _noting_surprises(record, table.play, new_game(number, dice), self._landlord)

    def _host(self):
        while not self._last_call.is_set():
            lap, place = divmod(next(self._host_numbers), len(self._kinds))
            kind = self._kinds[place]  # Each counts its own tables.
            self._run(kind, lap * self._kinds.count(kind) + self._kinds[:place].count(kind))

    def _send_strangers(self):
        numbers = itertools.count()
        while not self._last_call.is_set():
            self._run(Strangers, next(numbers))

    def _run(self, kind, number):
        dice = random.Random(f"{self._seed}/{kind.__name__}/{number}")
        record = Record(hosted=True, opened_by_app=dice.random() < self._app_share, watched=bool(self._landlord))
        with Client(self._urls, self.tally, self._time_is_up, record.surprises) as client:
            _noting_surprises(record, kind(client, record, dice, self._tables.append).run, number)

    def _watch(self, follow):
        with Client(self._urls, self.tally, self._time_is_up, self._landlords_record.surprises) as client:
            _noting_surprises(self._landlords_record, follow, client)

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        if self._landlord:
            for follow in (self._landlord.follow_named_games, self._landlord.follow_own_games):
                threading.Thread(target=self._watch, args=(follow,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._last_call.set()
        self._time_is_up.set()


def _noting_surprises(record, job, *args):
    try:
        with suppress(GaveUp):
            job(*args)
    except Exception as error:
        record.surprises.append(repr(error))
