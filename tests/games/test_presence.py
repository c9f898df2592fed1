"""Who is online."""

import socket
from contextlib import closing

import pytest

from stammtisch.server.listening import listen
from stammtisch.settings import Settings
from stammtisch.store.presence import LINGER_MS, NUMBERED
from stammtisch.table.access import Caller
from tests.support.client import Api, of_seats, ok, refused
from tests.support.processes import RedisServer, Replica, wait_until
from tests.support.stored import unchanged


@pytest.fixture
def table(api):
    return api.create()


@pytest.fixture
def pass_time(clock):
    """A second at a time, in the processes that are given."""

    def run(seconds, *services):
        for _ in range(seconds):
            clock.advance(1)
            for service in services:
                service.feeds.presence.tick()

    return run


def follow(service, table, who, address="127.0.0.1"):
    return service.streams.of_events(table.id, Caller.of(table.tokens[who], address), 0)


def presence(table):
    found = ok(table.get("/presence"))
    return [seat["seat"] for seat in found["seats"] if seat["online"]], found["watchers"]


def test_a_seat_is_online_while_it_holds_a_stream_and_for_30_seconds_after(service, table, pass_time):
    assert ok(table.get("/presence")) == {"seats": [{"seat": n, "online": False} for n in range(3)], "watchers": 0}
    with closing(follow(service, table, 1)), closing(follow(service, table, None)):
        for _ in range(10):
            assert presence(table) == ([1], 1)
            pass_time(29, service)
    pass_time(29, service)
    assert presence(table) == ([1], 1)
    pass_time(1, service)
    assert presence(table) == ([], 0)


def test_a_long_poll_counts_whether_or_not_it_had_to_wait_and_a_plain_read_does_not(table):
    on_turn = table.summary()["turn"]
    waiting, reading = (seat for seat in range(3) if seat != on_turn)
    ok(table.get("/view?wait=30", on_turn))
    ok(table.get("/view?wait=0.01", waiting))
    table.view(reading), table.events(reading), table.view()
    assert presence(table) == (sorted([on_turn, waiting]), 0)


def test_closing_one_of_a_seats_streams_leaves_it_online_here_or_at_another_replica(make_service, table, pass_time):
    here, there = make_service(), make_service()
    with closing(follow(here, table, 0)), closing(follow(there, table, 1)):
        follow(here, table, 0).close()
        follow(here, table, 1).close()
        for _ in range(20):
            pass_time(6, here, there)
            assert presence(table) == ([0, 1], 0)


@pytest.mark.parametrize("held", range(0, 150, 9))  # past two renewals, as the first comes early
def test_the_clients_of_a_replica_that_dies_are_online_for_30_seconds_and_offline_within_90(
    make_service, table, pass_time, held
):
    dying = make_service()
    follow(dying, table, 0), follow(dying, table, None)
    dying.feeds.presence.close()  # From here on it acts only when it is told to.
    pass_time(held, dying)
    pass_time(30)
    assert presence(table) == ([0], 1)
    pass_time(59)
    assert presence(table) == ([], 0)


def test_those_of_a_replica_that_is_stopped_are_offline_after_30_seconds(make_service, table, pass_time):
    stopping = make_service()
    follow(stopping, table, 0).close()
    with closing(follow(stopping, table, 1)):
        stopping.feeds.drain()
    stopping.close()
    pass_time(29)
    assert presence(table) == ([0, 1], 0)
    pass_time(1)
    assert presence(table) == ([], 0)


def test_a_client_that_vanishes_is_noticed_in_time_to_be_offline_within_90_seconds():
    with listen("127.0.0.1", 0, "PORT") as listener:
        unanswered = listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) / 1000
    # One heartbeat goes unanswered, and a later one finds the connection dropped.
    assert 0 < unanswered < 90 - 2 * Settings().heartbeat_seconds - LINGER_MS / 1000


def test_a_spectators_run_of_polls_is_one_watcher_on_any_replicas_and_two_at_once_are_two(make_service, table):
    replicas = [make_service(), make_service()]
    for number in range(6):
        follow(replicas[number % 2], table, None).close()
    assert presence(table) == ([], 1)
    follow(replicas[0], table, None, "10.0.0.7").close()
    with closing(follow(replicas[0], table, None)), closing(follow(replicas[1], table, "host")):
        assert presence(table) == ([], 3)


def test_a_crowd_behind_one_address_is_counted_and_does_not_grow_by_polling(service, table):
    for _ in range(3):
        crowd = [follow(service, table, None) for _ in range(NUMBERED + 10)]
        assert presence(table) == ([], NUMBERED + 10)
        for stream in crowd:
            stream.close()


def test_a_player_who_keeps_polling_costs_redis_no_write_for_each_poll(service, table, redis):
    follow(service, table, 0).close()
    marks = {key: redis.client.dump(key) for key in redis.client.keys("*:presence:*")}
    for _ in range(3):
        follow(service, table, 0).close()
    assert {key: redis.client.dump(key) for key in redis.client.keys("*:presence:*")} == marks != {}


def test_presence_goes_with_the_person_and_not_with_the_seats_number(api, service):
    table = api.create(seats=[{}, {"name": "Ben"}, {"name": "Cem"}, {"name": "Dora"}, {}])
    with closing(follow(service, table, 1)), closing(follow(service, table, 2)):
        ok(table.delete("/seats/2", "host"))
        table.join("Eli", seat=2)
        assert presence(table) == ([1], 0)
        assert of_seats(ok(table.post("/start", who="host")), "name")[0] == "Ben"
        assert presence(table) == ([0], 0)


def test_it_changes_nothing_of_the_game_and_is_read_like_the_game(service, table, redis, api):
    with unchanged(redis, table):
        follow(service, table, 0).close()
        assert ok(table.get("/presence", 1)) == ok(table.get("/presence"))
    assert refused(api.get(f"/v1/games/{'0' * 32}/presence")) == (404, "game_not_found")
    assert refused(api.get(f"{table.path}/presence", token="wrong")) == (401, "bad_token")


def test_one_replica_knows_who_follows_at_another(one, other):
    table = one.create()
    with table.stream(2), table.via(other).stream(0), table.stream():
        assert presence(table) == presence(table.via(other)) == ([0, 2], 1)


@pytest.mark.realtime
def test_it_is_not_appended_to_disk_and_comes_back_by_itself_when_redis_has_restarted(tmp_path):
    with RedisServer(tmp_path, durable=True) as redis, Replica(tmp_path, redis.url, "--no-worker") as replica:
        table = Api(replica.url).create()
        with table.stream(1), table.stream():
            assert presence(table) == ([1], 1)
            saved = b"".join(file.read_bytes() for file in tmp_path.glob("appendonlydir/*.aof"))
            assert table.id.encode() in saved and b":presence:" not in saved
            redis.kill()
            redis.start()
            wait_until(lambda: table.get("/presence").ok and presence(table) == ([1], 1), 20)
