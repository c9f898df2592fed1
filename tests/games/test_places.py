"""A place among a caller's streams is free again soon after its holder has gone, however that came about."""

import socket
from contextlib import ExitStack, closing

import pytest

from stammtisch.store import places
from stammtisch.store.client import retries
from stammtisch.table.access import Caller
from tests.support.client import KARNOEFFEL, Api
from tests.support.processes import RedisServer, Replica, wait_until


def has_a_place(table):
    return table.get("/view?wait=0.01", 1).status_code == 200


def hold(service, table):
    return closing(service.streams.of_events(table.id, Caller.of(table.tokens[1], ""), 0))


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(places, "VOUCH_SECONDS", 0.3)
    monkeypatch.setattr(places, "VOUCHED_FOR_MS", 1500)
    monkeypatch.setattr(retries, "RETRY_SECONDS", 0.05)


@pytest.mark.realtime
def test_clients_that_hang_up_free_their_places_and_one_that_stays_keeps_its_own(redis, tmp_path):
    settings = {"STAMMTISCH_STREAMS_PER_TOKEN": 4, "STAMMTISCH_HEARTBEAT_SECONDS": 3}
    with Replica(tmp_path, redis.url, "--no-worker", **settings) as replica, ExitStack() as stack:
        table = Api(replica.url).create(KARNOEFFEL)

        def ask(path):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", replica.port), timeout=30))
            head = f"Host: x\r\nAuthorization: Bearer {table.tokens[1]}"
            client.sendall(f"GET {table.path}{path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
            return client

        def held():
            return sum(map(redis.client.zcard, redis.client.keys("*:limit:streams:*")))

        staying, *leaving = map(ask, ("/view?wait=60", "/view?wait=60", "/events?wait=60&after_id=3", "/events/stream"))
        wait_until(lambda: held() == 4)
        assert not has_a_place(table)
        for client in leaving:
            client.close()
        wait_until(lambda: held() == 1, 15)
        table.step()
        assert b'"turn":1' in staying.recv(65536)


def test_a_place_stays_taken_for_as_long_as_it_is_held(make_service, make_api, redis, quick):
    table = make_api(streams_per_token=1).create(KARNOEFFEL)
    with hold(make_service(), table):
        (batch,) = redis.client.keys("*:limit:batch:*")
        redis.client.delete(batch)
        wait_until(lambda: redis.client.exists(batch))
        assert not has_a_place(table)


def test_the_places_of_a_replica_that_died_are_free_in_seconds(make_service, make_api, quick):
    table, dying = make_api(streams_per_token=1).create(KARNOEFFEL), make_service()
    with hold(dying, table):
        assert not has_a_place(table)
        dying.close()
        wait_until(lambda: has_a_place(table))


def test_a_place_that_a_rewritten_file_brings_back_does_not_count(make_service, make_api, tmp_path, quick):
    with RedisServer(tmp_path, durable=True) as redis:
        table, service = (
            make_api(redis_url=redis.url, streams_per_token=1).create(KARNOEFFEL),
            make_service(redis_url=redis.url),
        )
        with hold(service, table):
            redis.client.bgrewriteaof()
            wait_until(lambda: not redis.client.info("persistence")["aof_rewrite_in_progress"])
        redis.kill()
        redis.start()
        assert redis.client.keys("*:limit:streams:*")
        # The process goes on vouching, but not for that place.
        with closing(service.streams.of_events(table.id, Caller.of(None, ""), 0)):
            wait_until(lambda: has_a_place(table))


def test_a_place_whose_release_failed_does_not_count_and_a_stream_that_is_still_open_does(
    make_service, make_api, redis, quick
):
    table, service = make_api(streams_per_token=2).create(KARNOEFFEL), make_service(heartbeat_seconds=1)
    with hold(service, table) as staying:
        with hold(service, table):
            redis.client.execute_command("ACL", "SETUSER", "default", "-evalsha")
        redis.client.execute_command("ACL", "SETUSER", "default", "+evalsha")
        assert sum(map(redis.client.zcard, redis.client.keys("*:limit:streams:*"))) == 2
        next(iter(staying))
        wait_until(lambda: has_a_place(table))
        with hold(make_service(), table):
            assert not has_a_place(table)
