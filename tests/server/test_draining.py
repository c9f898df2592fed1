"""What clients see when a replica is told to stop."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import requests

from stammtisch.store import keys
from tests.support.client import KARNOEFFEL, Api, first_legal, ok, refused
from tests.support.every_stream import every_stream, ids_through, seats_with_a_key
from tests.support.processes import RedisServer, Replica, free_port, wait_until
from tests.support.streams import HEARTBEAT


def open_streams(replica):
    return requests.get(f"{replica.url}/metrics").text.split("\nstammtisch_streams ")[1].split()[0]


def test_sigterm_drops_readiness_then_ends_waiting_clients_cleanly_and_they_resume_elsewhere(tmp_path, replicas, other):
    leaving = Replica(tmp_path, replicas[1].redis.url, "--no-worker", STAMMTISCH_DRAIN_SECONDS=3)
    with leaving, ThreadPoolExecutor() as pool, ExitStack() as stack:
        api = Api(leaving.url)
        table = api.create(seats=seats_with_a_key())
        idle = http.client.HTTPConnection("127.0.0.1", leaving.port)
        idle.request("GET", "/readyz")
        assert idle.getresponse().read()
        stream, streams = table.stream(0), stack.enter_context(every_stream(table))
        poll = pool.submit(table.via(Api(leaving.url)).get, "/view?wait=60&after_version=1000", 1)
        wait_until(lambda: open_streams(leaving) == "6.0")

        leaving.process.terminate()
        wait_until(lambda: api.get("/readyz").status_code == 503)
        alive = api.get("/healthz")
        assert (alive.status_code, alive.headers["Connection"]) == (200, "close")

        seen = list(stream)  # raises if the stream is cut
        assert [list(each) for each in streams] == [[]] * 4
        assert ok(poll.result(30))["you"] == 1
        assert leaving.process.wait(30) == 0
        assert [line for line in leaving.log_lines() if "timeout" in line["message"].lower()] == []

    table = table.via(other)
    last_id = table.step()["last_event_id"]
    resume = {"Last-Event-ID": str(seen[-1]["id"])}
    with table.stream(0, **resume) as resumed, table.views(0, **resume) as views:
        assert seen + resumed.through(last_id) == table.events(0)
        assert ids_through(views, last_id) == list(range(len(seen) + 1, last_id + 1))


def test_a_request_in_flight_at_sigterm_is_finished(tmp_path, redis):
    with Replica(tmp_path, redis.url, "--no-worker") as replica:
        table = Api(replica.url).create()
        view = table.view_on_turn()
        body = json.dumps(first_legal(view)).encode()
        slow = http.client.HTTPConnection("127.0.0.1", replica.port)
        headers = {"Authorization": f"Bearer {table.tokens[view['you']]}", "Content-Length": len(body)}
        slow.request("POST", f"{table.path}/moves", body[:5], headers)
        with table.stream() as stream:
            stream.through(view["last_event_id"])
            replica.process.terminate()
            assert list(stream) == []  # so the draining has begun
        slow.send(body[5:])
        reply = slow.getresponse()
        assert (reply.status, json.load(reply)["version"]) == (200, view["version"] + 1)
        assert replica.process.wait(30) == 0


def test_a_replica_starts_and_is_alive_without_redis(tmp_path):
    with Replica(tmp_path, f"redis://127.0.0.1:{free_port()}") as replica, ThreadPoolExecutor() as pool:
        metrics = pool.submit(Api(replica.url).get, "/metrics")  # It waits for Redis, as /readyz does.
        api = Api(replica.url)
        assert ok(api.get("/healthz")) == {"status": "ok"}
        assert refused(api.get("/readyz")) == (503, "store_unavailable")
        assert "stammtisch_store_up 0.0" in metrics.result().text
        assert replica.stop() == 0


def test_many_streams_of_one_game_keep_their_heartbeats_and_end_cleanly_while_redis_is_away(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Replica(tmp_path, redis.url, "--no-worker", STAMMTISCH_HEARTBEAT_SECONDS=1) as replica,
    ):
        table = Api(replica.url).create(seats=seats_with_a_key())
        many = f"/v1/stream?games={table.id}"
        streams = [stream for _ in range(10) for stream in (table.stream(), table.views(), table.api.views(many))]
        streams += [table.api.views("/v1/stream", table.tokens[0]) for _ in range(10)]
        for stream in streams:
            stream.through(table.created["last_event_id"])
        # The wake-up arrives, and every read that follows it is refused.
        with redis.client.pipeline() as both:
            both.spublish(keys.game_channel(table.id), "").execute_command("ACL", "SETUSER", "default", "-evalsha")
            both.execute()
        for _ in range(3):
            assert [next(stream.frames) for stream in streams] == [HEARTBEAT] * 40
        replica.process.terminate()
        assert [list(stream) for stream in streams] == [[]] * 40
        assert replica.process.wait(30) == 0


def test_every_stream_stays_open_through_a_restart_of_redis_and_catches_up(tmp_path):
    with (
        RedisServer(tmp_path, durable=True) as redis,
        Replica(tmp_path, redis.url, "--no-worker", STAMMTISCH_HEARTBEAT_SECONDS=1) as replica,
    ):
        table = Api(replica.url).create(KARNOEFFEL, seats_with_a_key())
        with every_stream(table) as streams:
            redis.kill()
            assert refused(table.api.get(f"/v1/stream?games={table.id}")) == (503, "store_unavailable")
            assert [next(stream.frames) for stream in streams] == [HEARTBEAT] * 4
            redis.start()
            table.step()
            assert [ids_through(stream, 4) for stream in streams] == [[4]] * 4
