"""On a cluster a game troubles only its own node, and a node only its own games.

Heartbeats are far apart here, so that only a wake-up can bring an event in time.
"""

import re
import signal
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from stammtisch.store import keys
from stammtisch.store.old_indexes import OLD_PULSE
from tests.failover.test_cluster import begin_migration, holds, move_keys
from tests.support.client import KARNOEFFEL, Api, milliseconds, ok, types
from tests.support.processes import wait_until
from tests.support.scraping import total

ADA, BOT = {"name": "Ada"}, {"bot": "steady"}
QUIET = {"STAMMTISCH_HEARTBEAT_SECONDS": 300, "STAMMTISCH_RATE_LIMITS": "off"}


def table_on(node, api, *arguments, **fields):
    while not holds(node, table := api.create(*arguments, **fields)):
        assert table.delete(who="host").ok
    return table


def follows(node, table):
    return node.do("PUBSUB", "SHARDCHANNELS", keys.game_channel(table.id))


def a_move_arrives(table, stream):
    last_id = table.step()["last_event_id"]
    return stream.through(last_id)[-1]["id"] == last_id


def test_each_game_is_heard_at_its_own_node_and_nothing_goes_to_the_others(servers, serve):
    primaries, _ = servers.cluster(False)
    replica = serve(servers.url(primaries[:1]), **QUIET)
    for node in primaries:
        table = table_on(node, Api(replica.url), KARNOEFFEL, [ADA, BOT, BOT, BOT])
        with table.stream() as stream:
            wait_until(lambda node=node, table=table: follows(node, table))
            last_id = table.step()["last_event_id"]
            assert stream.through(last_id + 3)[-1]["id"] >= last_id + 3
            assert [each for each in primaries if follows(each, table)] == [node]
    assert total(replica, "stammtisch_wakeups_down") == 0
    sent = [name for node in primaries for name in node.facts("CLUSTER", "INFO") if name.endswith("_sent")]
    assert "cluster_stats_messages_ping_sent" in sent and not any("publish" in name for name in sent)


def test_wakeups_follow_a_slot_to_another_node_and_then_to_its_replica(servers, serve):
    primaries, standbys = servers.cluster(True)
    source, target, standby = primaries[0], primaries[1], standbys[1]
    moving, following = (Api(serve(servers.url(primaries), **QUIET).url) for _ in range(2))
    table = table_on(source, moving)
    with table.via(following).stream() as stream:
        assert a_move_arrives(table, stream)
        slot = source.do("CLUSTER", "KEYSLOT", keys.game_channel(table.id))
        # In mid-migration a script runs only if all its keys exist, as they do on a busy shard.
        for index in keys.indexes(keys.shard_of(table.id)):
            source.do("ZADD", index, 10**13, "0" * 32)
        view = table.view_on_turn()
        ok(table.move(view["you"], view["legal_moves"][0], key="any"))
        begin_migration(slot, source, target)
        while found := source.do("CLUSTER", "GETKEYSINSLOT", slot, 100):
            move_keys(source, target, *found)
        assert a_move_arrives(table, stream)
        for node in (target, source, primaries[2]):
            node.do("CLUSTER", "SETSLOT", slot, "NODE", target.do("CLUSTER", "MYID"))
        wait_until(lambda: follows(target, table))
        assert a_move_arrives(table, stream)

        written = target.offset()
        wait_until(lambda: standby.offset() >= written)
        target.kill()
        wait_until(lambda: standby.is_primary() and follows(standby, table), 120, "a promotion")
        wait_until(lambda: table.get().ok)
        assert a_move_arrives(table, stream)


def test_a_node_that_bars_subscribing_is_polled_and_the_others_are_not(servers, serve):
    primaries, _ = servers.cluster(False)
    primaries[0].do("ACL", "SETUSER", "default", "-ssubscribe")
    replica = serve(servers.url(primaries), **QUIET)
    polled, heard = (table_on(node, Api(replica.url)) for node in primaries[:2])
    with polled.stream() as of_polled, heard.stream() as of_heard:
        wait_until(lambda: total(replica, "stammtisch_wakeups_down") == 2)
        assert a_move_arrives(polled, of_polled) and a_move_arrives(heard, of_heard)
        for node in primaries[:2]:
            node.do("CONFIG", "RESETSTAT")
        wait_until(lambda: reads(primaries[0]) >= 4)
        assert reads(primaries[1]) == 0


def reads(node):
    calls = node.facts("INFO", "commandstats").get("cmdstat_hmget", "calls=0,")
    return int(calls.removeprefix("calls=").partition(",")[0])


@pytest.mark.parametrize("fault", ["killed", "frozen"])
def test_a_node_that_is_down_stops_only_its_own_clocks(servers, serve, fault):
    primaries, _ = servers.cluster(False, "--cluster-require-full-coverage", "no", "--appendonly", "yes")
    slot = primaries[0].do("CLUSTER", "KEYSLOT", "{0}")  # Shard 0 has the most besides games.
    down = primaries[slot * 3 // 16384]
    api = Api(serve(servers.url(primaries), STAMMTISCH_HEARTBEAT_SECONDS=300).url)
    standing = table_on(down, api, KARNOEFFEL)
    running = [table_on(node, api, KARNOEFFEL) for node in primaries if node is not down]
    # A token's streams are counted in a shard of its own, which may be the one that is down.
    followed = [table_on(primaries[primaries.index(down) - 1], api, KARNOEFFEL) for _ in range(8)]
    standing.change(turn_seconds=3)
    with ExitStack() as until_it_is_back:
        if fault == "killed":
            down.kill()
            until_it_is_back.callback(down.start)
        else:
            down.process.send_signal(signal.SIGSTOP)
            until_it_is_back.callback(down.process.send_signal, signal.SIGCONT)
        time.sleep(8)  # Each process waits for it once.
        for table in followed:
            last_id = table.step()["last_event_id"]
            for seat in range(4):
                assert ok(table.get("/events?after_id=3&wait=1", seat))["events"][0]["id"] == last_id
        for table in running:
            table.change(turn_seconds=1)
        for table in running:
            wait_until(lambda table=table: sum(event["timed_out"] for event in table.events()) >= 3)
            assert "clock_extended" not in types(table.events())
        back_at = time.time() * 1000
    wait_until(lambda: standing.get().ok, 60)
    wait_until(lambda: any(event["timed_out"] for event in standing.events()))
    extended, timed_out = standing.events()[4:6]
    assert (extended["type"], timed_out["timed_out"]) == ("clock_extended", True)
    assert milliseconds(timed_out["at"]) >= back_at + 3000


def test_the_time_since_the_last_pulse_of_an_earlier_release_is_an_outage_on_every_node(
    servers, make_service, make_api
):
    primaries, _ = servers.cluster(False)
    url = servers.url(primaries)
    service = make_service(redis_url=url, clock=None)
    last = service.repository.clock() - 60_000
    service.client.call(0, "SET", OLD_PULSE, f"{last} 0")
    ok(make_api(redis_url=url, clock=None).get("/readyz"))
    for shard in range(keys.SHARDS):
        [outage] = wait_until(lambda shard=shard: service.client.call(shard, "LRANGE", keys.pulse(shard)[1], 0, -1))
        assert int(outage.split()[0]) == last


def test_shards_that_lie_unevenly_are_warned_of_until_their_documented_slots_are_spread(servers, make_service, caplog):
    primaries, _ = servers.cluster(False, count=6)
    assert make_service(redis_url=servers.url(primaries)).warn_of_risks()
    assert "A primary has 8 of the 32 shards, where 6 would do." in caplog.text

    manual = (Path(__file__).parents[2] / "docs/redis.md").read_text(encoding="utf-8")
    slots = list(map(int, re.search(r"\n\n((?:    [\d ]+\n)+)", manual)[1].split()))
    assert slots == sorted(primaries[0].do("CLUSTER", "KEYSLOT", keys.lobby(n)) for n in range(keys.SHARDS))
    for place, slot in enumerate(slots):
        owner = primaries[place % 6]
        for node in (owner, *primaries):
            node.do("CLUSTER", "SETSLOT", slot, "NODE", owner.do("CLUSTER", "MYID"))
    caplog.clear()
    assert make_service(redis_url=servers.url(primaries)).warn_of_risks()
    assert "shards" not in caplog.text
