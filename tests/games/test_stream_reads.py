"""What makes streams cheap. Each test fails without its mechanism, and each saves 5% or more of a move."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from stammtisch.games.storage.formats import NEWEST
from stammtisch.games.streaming import feed, read_ahead
from stammtisch.store import keys
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.table.access import Caller
from tests.support.client import KARNOEFFEL
from tests.support.processes import wait_until
from tests.support.stored import editing, expire
from tests.support.streams import hearing

SPECTATOR = Caller.of(None, "127.0.0.1")


def ids(*batches):
    return [event["id"] for batch in batches for event in batch]


def log_reads(redis):
    """As Redis itself counts them, whoever makes them and however."""
    return redis.client.info("commandstats").get("cmdstat_lrange", {"calls": 0})["calls"]


class Audience:
    """The streams of one process, which makes no move itself."""

    def __init__(self, service, stack):
        self.service, self._stack = service, stack
        self.pool = stack.enter_context(ThreadPoolExecutor(8))

    def feed(self, table):
        return self.service.feeds._feeds[table.id]

    def follow(self, table, after_id=0):
        stream = self._stack.enter_context(closing(self.service.streams.of_events(table.id, SPECTATOR, after_id)))
        self._stack.callback(self.service.feeds.drain)  # first, or the pool would wait for a sleeping stream
        wait_until(lambda: self.feed(table).wakeups, what="the subscription")
        return iter(stream)

    def asleep(self, table):
        """A stream that has had the deal and waits for more: the future of its next batch."""
        batches = self.follow(table)
        assert ids(next(batches)) == [1, 2, 3]
        coming = self.pool.submit(next, batches, None)
        wait_until(self.feed(table).has_sleeping_stream)
        return coming

    def spy(self, monkeypatch, owner, method, before=lambda: None):
        calls, real = [], getattr(owner, method)
        monkeypatch.setattr(owner, method, lambda *args, **more: (calls.append(args), before(), real(*args, **more))[2])
        return calls


@pytest.fixture
def make_audience(make_service):
    with ExitStack() as stack:
        yield lambda **settings: Audience(hearing(make_service(**settings)), stack)


@pytest.fixture
def audience(make_audience):
    return make_audience(heartbeat_seconds=300)


def test_the_streams_of_one_game_share_one_read(api, audience, redis, monkeypatch):
    monkeypatch.setattr(feed, "KEEP_PAGE_SECONDS", 300)
    table = api.create(KARNOEFFEL)
    streams = [audience.follow(table, 3) for _ in range(20)]
    table.step()
    wait_until(lambda: audience.feed(table).wakeups == 2)
    before = log_reads(redis)
    assert [ids(next(stream)) for stream in streams] == [[4]] * 20
    assert log_reads(redis) - before == 1


def test_nothing_is_read_for_a_slow_reader_and_it_catches_up_a_page_at_a_time(api, audience, redis, worker):
    table = api.create(seats=[{"bot": "random"}] * 3)
    batches = audience.follow(table)
    first, before = next(batches), log_reads(redis)
    worker.catch_up()
    end = table.summary()
    wait_until(lambda: audience.feed(table).wakeups == end["version"])
    assert log_reads(redis) == before
    rest = list(batches)
    assert max(map(len, rest)) == feed.PAGE
    assert ids(first, *rest) == list(range(1, end["last_event_id"] + 1))
    assert log_reads(redis) - before == len(rest)


@pytest.mark.parametrize("of_many", [False, True])
def test_nothing_is_read_for_a_slow_reader_of_views_and_it_catches_up_in_one_message(
    api, audience, redis, worker, of_many
):
    table, streams = api.create(seats=[{"bot": "random"}] * 3, options={"rounds": 10}), audience.service.streams
    stream = streams.of_games([table.id], SPECTATOR, False) if of_many else streams.of_views(table.id, SPECTATOR, None)
    with closing(stream):
        batches = iter(stream)
        next(batches)
        wait_until(lambda: audience.feed(table).wakeups, what="the subscription")
        before = log_reads(redis)
        worker.catch_up()
        end = table.summary()
        wait_until(lambda: audience.feed(table).wakeups == end["version"])
        assert log_reads(redis) == before
        [message] = next(batches)
    last_id = end["last_event_id"]
    assert (message["view"]["status"], message["view"]["last_event_id"]) == ("finished", last_id)
    assert ids(message["events"]) == list(range(last_id - 199, last_id + 1))


def test_an_idle_game_keeps_no_page(api, audience, monkeypatch):
    monkeypatch.setattr(feed, "KEEP_PAGE_SECONDS", 300)
    table = api.create(KARNOEFFEL)
    next(audience.follow(table))
    assert audience.feed(table).page
    monkeypatch.setattr(feed, "KEEP_PAGE_SECONDS", 0)
    wait_until(lambda: audience.feed(table).page is None)


def test_games_that_are_woken_together_are_read_together_and_their_streams_read_nothing(api, audience, monkeypatch):
    first, *others = tables = [api.create(KARNOEFFEL) for _ in range(4)]
    coming = [audience.asleep(table) for table in tables]
    repository, go_on = audience.service.repository, threading.Event()
    monkeypatch.setattr(read_ahead, "SLOW_READ_SECONDS", 300)
    own_reads = audience.spy(monkeypatch, repository, "open")
    round_trips = audience.spy(monkeypatch, repository.store, "try_to_read", before=lambda: go_on.wait(30))
    first.step()
    wait_until(lambda: any(cursors for cursors, _ in round_trips))
    for table in others:
        table.step()
    wait_until(lambda: all(audience.feed(table).wakeups == 2 for table in others))
    go_on.set()
    assert [ids(batch.result(30)) for batch in coming] == [[4]] * 4
    assert [len(cursors) for cursors, _ in round_trips if cursors] == [1, 3]
    assert own_reads == []


@pytest.mark.parametrize("trouble", ["fault", "delay"])
def test_after_trouble_reading_ahead_pauses_and_streams_go_on(api, audience, monkeypatch, caplog, trouble):
    tables = [api.create(KARNOEFFEL) for _ in range(2)]
    coming = [audience.asleep(table) for table in tables]
    causes = {"fault": lambda: 1 / 0, "delay": lambda: time.sleep(read_ahead.SLOW_READ_SECONDS + 0.05)}
    round_trips = audience.spy(monkeypatch, audience.service.repository.store, "try_to_read", causes[trouble])
    for table, batch in zip(tables, coming, strict=True):
        table.step()
        assert ids(batch.result(30)) == [4]
    assert len(round_trips) == 1
    assert ["Reading ahead failed" in record.message for record in caplog.records] == [True] * (trouble == "fault")


def test_a_stream_closes_when_a_newer_release_takes_its_game_over(api, audience, redis, caplog):
    table = api.create(KARNOEFFEL)
    coming = audience.asleep(table)
    with editing(redis, table) as game:
        game["format"] = NEWEST + 1
    redis.client.spublish(keys.game_channel(table.id), "")
    assert coming.result(30) is None
    assert caplog.records == []


def test_streams_that_waited_for_a_read_share_its_failure(api, audience, monkeypatch):
    table = api.create(KARNOEFFEL)
    audience.follow(table)
    game_feed, repository, arrived = audience.feed(table), audience.service.repository, []

    class Counting:
        """The feed's lock, telling who has come to wait at it."""

        lock = threading.Lock()

        def __enter__(self):
            arrived.append(1)
            self.lock.acquire()

        def __exit__(self, *_):
            self.lock.release()

    def hang_and_fail():
        wait_until(lambda: len(arrived) == 4)
        raise StoreUnavailable("no answer")

    game_feed._lock = Counting()
    reads = audience.spy(monkeypatch, repository, "open", hang_and_fail)
    attempts = [audience.pool.submit(game_feed.news, repository, b"", 0) for _ in range(4)]
    assert [type(attempt.exception(30)) for attempt in attempts] == [StoreUnavailable] * 4
    assert len(reads) == 1


def test_a_heartbeat_reads_the_game_only_once_its_page_is_old(api, make_audience, redis, monkeypatch):
    table = api.create(KARNOEFFEL)
    batches = make_audience(heartbeat_seconds=1).follow(table)
    next(batches)
    before = log_reads(redis)
    assert (next(batches), log_reads(redis)) == ([], before)
    expire(redis, table)
    monkeypatch.setattr(feed, "SHARE_SECONDS", 0)
    assert next(batches, None) is None
