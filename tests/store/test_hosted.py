"""What hosted services lack, put on a real Redis by its own settings or by a proxy that rewrites requests."""

import re
import subprocess
import sys

import pytest
import requests

from stammtisch.settings import CannotStart
from tests.store.test_logins import add_user
from tests.support.client import KARNOEFFEL, Api, ok, refused, types
from tests.support.every_stream import every_stream, ids_through, seats_with_a_key
from tests.support.processes import Replica, environment, free_port, wait_until
from tests.support.tcp_proxy import TcpProxy, in_background

ADA, BOT = {"name": "Ada"}, {"bot": "steady"}
ALL = ("~st:*", "&st:*", "+@all")


class Rewriting(TcpProxy):
    """Each change keeps the length, so that the protocol stays whole."""

    def __init__(self, server, *changes):
        self._changes = changes
        super().__init__("redis", server.port)

    def serve(self, client, server):
        def carry(source, sink):
            def rewrite(data):
                for pattern, replacement in self._changes:
                    data = re.sub(pattern, replacement, data, flags=re.S)
                sink.sendall(data)

            self.carry(source, sink, rewrite)

        in_background(carry, client, server)
        carry(server, client)


def play_through(replica):
    """A bot's move and a clock's reach every stream. Heartbeats are too far apart to help."""
    table = Api(replica.url).create(KARNOEFFEL, seats_with_a_key(BOT, ADA, ADA), turn_seconds=2)
    with every_stream(table) as (stream, *of_views):
        table.step()
        events = stream.through(6)
        assert [ids_through(views, 6)[:3] for views in of_views] == [[4, 5, 6]] * 3
    assert [(event["seat"], event["timed_out"]) for event in events] == [(0, False), (1, False), (2, True)]
    assert types(ok(table.get("/events?after_id=6&wait=30"))["events"])[0] == "played"


def wakeups_down(replica):
    return float(
        re.search(r"^stammtisch_wakeups_down (\S+)", requests.get(f"{replica.url}/metrics", timeout=30).text, re.M)[1]
    )


def warnings(replica, words):
    return [line["message"] for line in replica.log_lines() if words in line["message"]]


@pytest.mark.realtime
def test_a_server_without_keyless_scripts_wait_or_set_repl_plays_with_wakeups(start_redis, tmp_path):
    server = start_redis("--rename-command", "WAIT", "", "--rename-command", "CONFIG", "", durable=True)
    no_keyless = (rb"\bEVAL(SHA)?(\r\n\$\d+\r\n[^\r]*\r\n\$1\r\n0\r\n)", rb"NOPE\1\2")
    with (
        Rewriting(server, no_keyless, (rb"redis\.set_repl\(", b"redis.lacks_it(")) as proxy,
        Replica(tmp_path, proxy.url, STAMMTISCH_HEARTBEAT_SECONDS=300) as replica,
    ):
        play_through(replica)
        assert wakeups_down(replica) == 0
        assert len(warnings(replica, "lack redis.set_repl")) == 1
    assert warnings(replica, "unavailable") == []


@pytest.mark.parametrize(("right", "reason"), [("ssubscribe", "subscribe"), ("spublish", "did not reach it")])
@pytest.mark.realtime
def test_without_wakeups_it_says_so_and_polls_until_they_are_back(start_redis, tmp_path, right, reason):
    server = start_redis()
    with Replica(tmp_path, add_user(server, *ALL, f"-{right}"), STAMMTISCH_HEARTBEAT_SECONDS=300) as replica:
        play_through(replica)
        wait_until(lambda: wakeups_down(replica) == 2)
        assert [reason in line for line in warnings(replica, "Wake-ups cannot be had")] == [True, True]
        add_user(server, f"+{right}")
        wait_until(lambda: wakeups_down(replica) == 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--rename-command", "WAIT", ""), "STAMMTISCH_WAIT_REPLICAS must be 0 for a Redis without WAIT"),
        (("--rename-command", "EVAL", ""), "must allow Lua scripts"),
        (("--rename-command", "TIME", ""), "must allow TIME"),
    ],
)
def test_a_server_that_can_never_work_is_named(start_redis, make_service, options, cause):
    with pytest.raises(CannotStart, match=cause):
        make_service(redis_url=start_redis(*options).url, wait_replicas=1).warn_of_risks()


def test_a_server_that_is_only_full_or_read_only_is_not_refused(start_redis, make_service, impatient):
    full, replica = start_redis("--maxmemory", "1"), start_redis("--replicaof", "127.0.0.1", free_port())
    for server in (full, replica):
        assert make_service(redis_url=server.url, wait_replicas=1).warn_of_risks()


def test_a_refused_wait_is_reported_as_that(start_redis, make_api, caplog):
    api = make_api(redis_url=start_redis("--rename-command", "WAIT", "").url, wait_replicas=1)
    assert refused(api.post("/v1/games", {"ruleset": KARNOEFFEL, "seats": [{}] * 4})) == (503, "store_unavailable")
    assert "WAIT failed: ResponseError: unknown command" in caplog.text


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_redis_6_stops_the_start(redis, command):
    # It cannot compile a script's first line.
    with Rewriting(redis, (rb"#!lua", b"#?lua"), (rb"redis_version:\d", b"redis_version:6")) as proxy:
        variables = environment(REDIS_URL=proxy.url, PORT=0)
        done = subprocess.run(
            [sys.executable, "-m", "stammtisch", command], env=variables, capture_output=True, text=True, timeout=60
        )
    assert done.returncode == 1
    assert re.fullmatch(
        r"Error: REDIS_URL leads to Redis 6\.\S+, and Stammtisch needs 7\.0 or later\.", done.stderr.splitlines()[-1]
    )
