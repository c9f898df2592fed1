"""The service's own faults cost no player a turn. These run on Redis's clock, with real processes where they die."""

import signal
import time

import pytest

from stammtisch.games import outages
from stammtisch.games.outages import fair_deadline
from stammtisch.store import keys
from stammtisch.store.old_indexes import OLD_PULSE
from tests.support.client import KARNOEFFEL, Api, first_legal, milliseconds, ok, types
from tests.support.processes import RedisServer, Replica, WorkerProcess, wait_until
from tests.support.stored import editing, keys_of

ADA, BOT = {"name": "Ada"}, {"bot": "steady"}
MINUTE, HOUR = 60_000, 3_600_000


@pytest.mark.parametrize(
    ("clock", "gaps", "deadline"),
    [
        (4000, [], 4000),
        (4000, [(-9000, -1)], 4000),
        (4000, [(4000, 9000)], 4000),
        (4000, [(3000, 43_000)], 47_000),
        (4000, [(-9000, 1000)], 5000),
        (4000, [(6000, 7000), (3000, 5000)], 11_000),
        (HOUR, [(MINUTE, 3 * MINUTE), (-MINUTE, 1000)], HOUR + 2 * MINUTE + 1000),
        (HOUR, [(HOUR - 1000, HOUR + 5000)], HOUR + 5000 + MINUTE),
    ],
)
def test_a_turn_from_0_gets_its_outages_back_and_time_to_return(clock, gaps, deadline):
    assert fair_deadline(clock, clock, gaps, since=0) == deadline


def redis_now(redis):
    seconds, microseconds = redis.client.time()
    return seconds * 1000 + microseconds // 1000


def logged(redis, table):
    return redis.client.llen(keys_of(table)[1])


def next_events(table, count):
    events = []
    while len(events) < count:
        page = ok(table.get(f"/events?after_id={3 + len(events)}&wait=30"))["events"]
        assert page
        events += page
    return events[:count]


@pytest.fixture
def own_redis(tmp_path):
    with RedisServer(tmp_path, durable=True) as server:
        yield server


@pytest.mark.parametrize("fault", ["replica killed", "replica stopped", "replica frozen", "redis killed", "redis full"])
@pytest.mark.realtime
def test_the_clock_stands_while_no_move_can_be_made_and_then_gives_a_whole_turn(own_redis, tmp_path, fault):
    redis = own_redis
    with Replica(tmp_path, redis.url, "--no-worker") as replica, WorkerProcess(tmp_path, redis.url):

        def signal_replica(number):
            for member in replica.family():
                member.send_signal(number)

        begin, end = {
            "replica killed": (replica.kill, replica.start),
            "replica stopped": (replica.stop, replica.start),
            "replica frozen": (lambda: signal_replica(signal.SIGSTOP), lambda: signal_replica(signal.SIGCONT)),
            "redis killed": (redis.kill, redis.start),
            "redis full": (
                lambda: redis.client.config_set("maxmemory", 1),
                lambda: redis.client.config_set("maxmemory", 0),
            ),
        }[fault]
        wait_until(lambda: redis.client.exists(keys.pulse(0)[0]))
        table = Api(replica.url).create(KARNOEFFEL, turn_seconds=2)
        begin()
        time.sleep(4.5)
        back_at = time.time() * 1000
        end()
        extended, timed_out = next_events(table.via(Api(replica.url)), 2)
    assert (extended["type"], extended["seat"], extended["version"]) == ("clock_extended", 0, 1)
    assert milliseconds(extended["turn_deadline"]) >= back_at + 2000 - 50
    assert (timed_out["type"], timed_out["seat"], timed_out["timed_out"]) == ("played", 0, True)
    assert milliseconds(timed_out["at"]) >= milliseconds(extended["turn_deadline"])


@pytest.mark.realtime
def test_clocks_run_on_while_one_replica_is_left(own_redis, tmp_path):
    with Replica(tmp_path, own_redis.url) as staying, Replica(tmp_path, own_redis.url, "--no-worker") as leaving:
        table = Api(staying.url).create(KARNOEFFEL, turn_seconds=2)
        leaving.stop()
        assert [event["timed_out"] for event in next_events(table, 2)] == [True, True]
    assert own_redis.client.llen(keys.pulse(0)[1]) == 0


def test_a_long_clock_gets_an_outage_back_once_and_a_move_on_its_way_still_applies(make_api, make_service, redis):
    table, worker = make_api(clock=None).create(KARNOEFFEL, turn_seconds=3600), make_service(clock=None).worker()
    move, now = first_legal(table.view(0)), redis_now(redis)
    redis.client.lpush(keys.pulse(0)[1], f"{now - 30 * MINUTE} {now - 20 * MINUTE}")

    def let_it_run_out():
        with editing(redis, table) as game:
            game["turn_started_at"] = now - HOUR
        redis.client.zadd(keys.due(keys.shard_of(table.id), "attended"), {table.id: now})
        length = logged(redis, table)
        wait_until(lambda: worker.catch_up() or logged(redis, table) > length)

    let_it_run_out()
    assert milliseconds(table.view()["turn_deadline"]) == now + 10 * MINUTE
    assert table.view(0)["legal_moves"][0] == move
    let_it_run_out()
    assert types(table.events(after_id=3)) == ["clock_extended", "played"]


def test_a_worker_asks_for_a_pulse_and_does_not_wait_for_the_next(make_api, make_service, redis, monkeypatch):
    monkeypatch.setattr(outages, "PULSE_SECONDS", 3600)
    monkeypatch.setattr(outages, "DEAF_PULSE_SECONDS", 3600)
    table, worker = make_api(clock=None).create(KARNOEFFEL, turn_seconds=1), make_service(clock=None).worker()
    wait_until(lambda: worker.catch_up() or logged(redis, table) > 3)
    assert table.events()[3]["timed_out"]


def test_a_clock_stands_while_only_old_replicas_are_up_which_cannot_read_its_game(make_api, make_service, own_redis):
    redis = own_redis
    table, now = make_api(redis_url=redis.url).create(KARNOEFFEL, turn_seconds=60), redis_now(redis)
    with editing(redis, table) as game:
        game["turn_started_at"] = now - MINUTE
    redis.client.zadd(keys.due(keys.shard_of(table.id), "attended"), {table.id: now - 1000})
    worker = make_service(redis_url=redis.url, clock=None).worker()
    for pulsed_at in (now - 30_000, now + MINUTE):
        redis.client.set(OLD_PULSE, f"{pulsed_at} 0")
        time.sleep(0.05)
        worker.catch_up()
    assert logged(redis, table) == 3
    make_api(redis_url=redis.url, clock=None)
    wait_until(lambda: worker.catch_up() or logged(redis, table) > 3)
    assert types(table.events(after_id=3)) == ["clock_extended"]


def test_bots_play_on_while_no_replica_is_up(make_service, api, redis):
    table = api.create(KARNOEFFEL, [BOT, BOT, ADA, ADA])
    redis.client.set(keys.pulse(0)[0], "1 0")
    worker = make_service(clock=None).worker()
    wait_until(lambda: worker.catch_up() or table.summary()["turn"] == 2)


@pytest.mark.parametrize("seconds_off", [-3600, 3600])
def test_deadlines_go_by_rediss_clock_whatever_a_process_thinks(
    make_api, make_service, redis, monkeypatch, seconds_off
):
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + seconds_off)
    monkeypatch.setattr(time, "time_ns", lambda: int((real() + seconds_off) * 1e9))
    before = redis_now(redis)
    table = make_api(clock=None).create(KARNOEFFEL, [BOT, ADA, ADA, ADA], turn_seconds=600)
    worker = make_service(clock=None).worker()
    wait_until(lambda: worker.catch_up() or table.summary()["turn"] != 0)
    worker.catch_up()
    view = table.view()
    assert view["turn"] == 1
    assert before - 1000 < milliseconds(view["turn_deadline"]) - 600_000 <= redis_now(redis)
