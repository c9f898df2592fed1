import signal
import time

import pytest

from tests.support.client import first_legal, ok, refused
from tests.support.processes import wait_until

UNAVAILABLE = (503, "store_unavailable")


def test_a_dead_redis_gives_503_within_seconds_and_play_resumes_with_it(start_redis, make_api):
    server = start_redis(durable=True)
    table = make_api(redis_url=server.url).create()
    table.step()
    view = table.view_on_turn()
    server.kill()
    began = time.monotonic()
    assert refused(table.move(view["you"], first_legal(view))) == UNAVAILABLE
    assert time.monotonic() - began < 8
    assert table.api.get("/healthz").ok
    server.start()
    assert ok(table.move(view["you"], first_legal(view)))["version"] == view["version"] + 1


@pytest.mark.realtime
def test_a_frozen_redis_gives_503_within_seconds_and_play_resumes_with_it(start_redis, make_api):
    server = start_redis()
    table = make_api(redis_url=server.url).create()
    view = table.view_on_turn()
    server.process.send_signal(signal.SIGSTOP)
    began = time.monotonic()
    assert refused(table.move(view["you"], first_legal(view))) == UNAVAILABLE
    assert time.monotonic() - began < 10
    server.process.send_signal(signal.SIGCONT)
    assert ok(table.move(view["you"], first_legal(view)))["version"] == view["version"] + 1


def test_a_restart_between_requests_goes_unnoticed(start_redis, make_api):
    server = start_redis(durable=True)
    table = make_api(redis_url=server.url).create()
    version = table.step()["version"]
    server.kill()
    server.start()
    assert table.step()["version"] == version + 1


def test_a_flushed_script_cache_goes_unnoticed(redis, api):
    table = api.create()
    version = table.step()["version"]
    redis.client.script_flush()
    assert table.step()["version"] == version + 1


def test_a_demoted_primary_gives_503_until_it_is_promoted_again(start_redis, make_api, impatient):
    server, elsewhere = start_redis(), start_redis("--requirepass", "so that it never syncs")
    table = make_api(redis_url=server.url).create()
    view = table.view_on_turn()
    server.client.replicaof("127.0.0.1", elsewhere.port)
    assert refused(table.move(view["you"], first_legal(view))) == UNAVAILABLE
    assert refused(table.get("/view")) == UNAVAILABLE
    assert refused(table.api.get("/readyz")) == UNAVAILABLE
    server.client.replicaof("NO", "ONE")
    assert ok(table.move(view["you"], first_legal(view)))["version"] == view["version"] + 1
    assert table.api.get("/readyz").ok


def test_of_several_hosts_the_one_that_is_primary_is_used(start_redis, make_api):
    first = start_redis("--repl-diskless-sync-delay", "0")
    second = start_redis("--replicaof", "127.0.0.1", first.port)
    table = make_api(redis_url=f"{second.url},127.0.0.1:{first.port}").create()
    version = table.step()["version"]
    key = first.client.keys(f"*{table.id}")[0]
    wait_until(lambda: second.client.hgetall(key) == first.client.hgetall(key))
    first.kill()
    second.client.replicaof("NO", "ONE")
    assert table.step()["version"] == version + 1
