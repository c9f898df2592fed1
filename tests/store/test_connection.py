"""Concurrent callers on one connection."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ResponseError

from stammtisch.store.client import topology
from stammtisch.store.client.connection import SharedConnection
from tests.support.processes import wait_until


def connection_to(redis, closing=()):
    servers = topology.from_url(f"{redis.url}?socket_timeout=30")
    return SharedConnection(servers.connection(servers.address(0)), closing)


def queue_behind_a_blocked_call(redis, connection, pool, commands):
    blocked = pool.submit(connection.exchange, [("BLPOP", "gate", 0)])
    wait_until(lambda: redis.client.info()["blocked_clients"])
    queued = [pool.submit(connection.exchange, [command]) for command in commands]
    wait_until(lambda: len(connection._waiting) == len(commands))
    return blocked, queued


def test_callers_who_come_meanwhile_share_a_round_trip_and_each_gets_its_own_reply(redis):
    connection = connection_to(redis, closing=[("INCR", "round trips")])
    with ThreadPoolExecutor(8) as pool:
        commands = [("ECHO", "a"), ("NO-SUCH-COMMAND",), ("ECHO", "Karnöffel")]
        blocked, queued = queue_behind_a_blocked_call(redis, connection, pool, commands)
        redis.client.rpush("gate", "open")
        first, refused, last = (call.result(30) for call in queued)
    assert blocked.result() == [[b"gate", b"open"], 1]
    assert (first, last) == ([b"a", 2], ["Karnöffel".encode(), 2])
    assert isinstance(refused[0], ResponseError)


def test_a_cut_connection_fails_all_who_wait_and_the_next_caller_connects_anew(redis):
    connection = connection_to(redis)
    (client_id,) = connection.exchange([("CLIENT", "ID")])
    with ThreadPoolExecutor(8) as pool:
        blocked, queued = queue_behind_a_blocked_call(redis, connection, pool, [("INCR", "sent")] * 3)
        redis.client.client_kill_filter(_id=client_id)
        assert [type(call.exception(30)) for call in (blocked, *queued)] == [RedisConnectionError] * 4
    assert connection.exchange([("INCR", "sent")]) == [1]


def test_no_reply_goes_to_the_wrong_caller_while_the_connection_is_hung_up_again_and_again(redis):
    connection, done = connection_to(redis), threading.Event()

    def hang_up():
        while not done.wait(0.002):
            connection.hang_up()

    def echo(number):
        return connection.exchange([("ECHO", number)] * (1 + number % 3))

    with ThreadPoolExecutor(16) as pool:
        pool.submit(hang_up)
        try:
            replies = list(pool.map(echo, range(3000)))
        finally:
            done.set()
    assert replies == [[b"%d" % number] * (1 + number % 3) for number in range(3000)]


@pytest.mark.parametrize("when", ["while it waits", "once it is to lead"])
def test_a_greenlet_that_is_killed_hangs_no_other(redis, when):
    done = subprocess.run([sys.executable, "-c", KILL_ONE, redis.url, when], capture_output=True, text=True, timeout=60)
    assert done.stdout == "[b'second'] [b'later']\n", done.stderr


def test_greenlets_that_are_ready_share_one_round_trip_even_if_the_first_is_killed_while_it_gathers_them(redis):
    done = subprocess.run([sys.executable, "-c", GATHER, redis.url], capture_output=True, text=True, timeout=60)
    assert done.stdout == "[[b'a', 1], [b'b', 1], [b'c', 1]]\n", done.stderr


UNDER_GEVENT = """
from gevent import monkey; monkey.patch_all()
import sys, gevent
from stammtisch.store.client import topology
from stammtisch.store.client.connection import SharedConnection
servers = topology.from_url(sys.argv[1])
SharedConnection.gathers = True
"""

GATHER = f"""{UNDER_GEVENT}
connection = SharedConnection(servers.connection(servers.address(0)), [("INCR", "round trips")])
victim, *others = [gevent.spawn(connection.exchange, [("ECHO", text)]) for text in "vabc"]
gevent.spawn(victim.throw)
print([other.get(timeout=10) for other in others])
"""

KILL_ONE = f"""{UNDER_GEVENT}
connection = SharedConnection(servers.connection(servers.address(0)))

def lead():
    connection.exchange([("BLPOP", "nothing", "0.2")])
    victim.throw()

def echo(text):
    return connection.exchange([("ECHO", text)])

leader = gevent.spawn(lead)
victim, second = gevent.spawn(echo, "victim"), gevent.spawn(echo, "second")
gevent.sleep(0.01)
if sys.argv[2] == "while it waits":
    victim.kill()
print(second.get(timeout=10), gevent.spawn(echo, "later").get(timeout=10))
"""
