"""Heartbeats are far apart here, so that only a wake-up can bring an event in time."""

import queue
import threading

import pytest

from stammtisch.store import keys
from stammtisch.table.access import Caller
from tests.support.lossy_proxy import LossyProxy
from tests.support.processes import wait_until

SPECTATOR = Caller(None, "127.0.0.1")
STREAMS = {
    "events": lambda streams, game_id: streams.of_events(game_id, SPECTATOR, 0),
    "views": lambda streams, game_id: streams.of_views(game_id, SPECTATOR, 0),
    "games": lambda streams, game_id: streams.of_games([game_id], SPECTATOR, has_key=False),
}


@pytest.fixture(params=STREAMS)
def follow(request, make_service):
    """Streams a game in the background. Returns a function that waits for the next event ids, up to a given one."""

    def start(table, url):
        service = make_service(redis_url=url, heartbeat_seconds=300)
        stream, ids = STREAMS[request.param](service.streams, table.id), queue.Queue()

        def read():
            for batch in stream:
                for message in batch:
                    for event in message.get("events", [message]):
                        ids.put(event["id"])

        threading.Thread(target=read, daemon=True).start()
        # A stream of many games brings no events from before it was opened.
        seen = [event["id"] for event in table.events()] if request.param == "games" else []

        def through(last_id):
            while len(seen) < last_id:
                seen.append(ids.get(timeout=30))
            return seen

        return through

    return start


def subscribed(server, table):
    return server.client.pubsub_shardchannels(f"*{table.id}")


def test_a_move_made_while_the_subscriber_is_cut_off_arrives(redis, proxy, api, follow):
    table = api.create()
    through = follow(table, proxy.url)
    wait_until(lambda: subscribed(redis, table))
    through(table.step()["last_event_id"])

    moved = threading.Event()
    proxy.lose = lambda request: b"SUBSCRIBE" in request and not moved.wait(30)  # holds the new subscription back
    assert redis.client.client_kill_filter(_type="pubsub")
    last_id = table.step()["last_event_id"]
    assert not subscribed(redis, table)
    moved.set()

    assert through(last_id) == list(range(1, last_id + 1))
    last_id = table.step()["last_event_id"]
    assert through(last_id) == list(range(1, last_id + 1))


@pytest.mark.realtime
def test_the_subscriber_follows_a_name_from_a_demoted_primary_to_the_new_one(start_redis, make_api, follow):
    old = start_redis("--repl-diskless-sync-delay", "0")
    new = start_redis("--replicaof", "127.0.0.1", old.port)
    table = make_api(redis_url=old.url).create()
    with LossyProxy(old.port) as name:
        through = follow(table, name.url)
        wait_until(lambda: subscribed(old, table) and new.client.keys(f"*{table.id}"))
        through(table.view()["last_event_id"])

        new.client.replicaof("NO", "ONE")
        old.client.replicaof("127.0.0.1", start_redis("--requirepass", "so that it never syncs").port)
        name.target_port = new.port
        old.client.spublish(keys.game_channel(table.id), "")  # any read in this process finds the demotion

        wait_until(lambda: subscribed(new, table))
        last_id = table.via(make_api(redis_url=new.url)).step()["last_event_id"]
        assert through(last_id) == list(range(1, last_id + 1))
