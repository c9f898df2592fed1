"""What a service that nobody uses asks of Redis, and that it still misses nothing."""

import threading
import time

import pytest

from stammtisch.games.due import schedule
from stammtisch.store import keys
from tests.support.client import KARNOEFFEL, Api, ok
from tests.support.processes import Replica, wait_until

ADA, BOT = {"name": "Ada"}, {"bot": "steady"}


def commands(server):
    return server.client.info("stats")["total_commands_processed"]


def file_size(server):
    return server.client.info("persistence")["aof_current_size"]


@pytest.mark.realtime
def test_an_idle_service_sends_under_ten_commands_a_second_and_reads_write_nothing(start_redis, tmp_path):
    server = start_redis(durable=True)
    with Replica(tmp_path, server.url, WEB_CONCURRENCY=2) as replica:
        tables = [Api(replica.url).create(turn_seconds=86_400) for _ in range(60)]
        wait_until(lambda: len(server.client.pubsub_shardchannels("st:{0}:echo:*")) == 3)
        size = file_size(server)
        ok(tables[0].get("/view?wait=1&after_version=1", 0))
        before, began = commands(server), time.monotonic()
        time.sleep(6)
        assert (commands(server) - before) / (time.monotonic() - began) <= 10
        assert file_size(server) == size


@pytest.fixture
def running_worker(make_service):
    worker = make_service(clock=None).worker()
    thread = threading.Thread(target=worker.run, daemon=True)
    thread.start()
    wait_until(lambda: worker._schedule._wakeups.hearing and not worker._schedule._missed_news)
    yield
    worker.stop()


def test_work_that_is_due_later_is_announced(make_api, monkeypatch, request):
    monkeypatch.setattr(schedule.Schedule, "_patrol", lambda _: None)
    request.getfixturevalue("running_worker")
    api = make_api(clock=None)
    for _ in range(40):  # so that the queues have a later first entry
        api.create(turn_seconds=3600)
    tables = [api.create(KARNOEFFEL, [BOT, ADA, ADA, ADA], bot_delay_ms=1200) for _ in range(40)]
    wait_until(lambda: all(table.summary()["turn"] == 1 for table in tables))


@pytest.mark.parametrize("queue", ["empty", "in use"])
def test_work_that_nobody_announced_is_found_too(make_api, redis, request, queue):
    table = make_api(clock=None).create(KARNOEFFEL, [BOT, ADA, ADA, ADA])
    key = keys.due(keys.shard_of(table.id), "attended")
    redis.client.delete(key)
    if queue == "in use":
        redis.client.zadd(key, {"0" * 32: 10**13})
    request.getfixturevalue("running_worker")
    time.sleep(0.2)
    redis.client.zadd(key, {table.id: 0})
    wait_until(lambda: table.summary()["turn"] == 1)
