"""A player's key on a Redis Cluster, and through a failover."""

import signal

from tests.api.test_player_keys import NEW, OLD, ids, left, replace, seated
from tests.failover.servers import wait_for_replication
from tests.failover.test_apps import on_every_node
from tests.support.client import Api, ok, refused
from tests.support.processes import wait_until


def test_a_key_finds_its_games_on_every_node_and_is_replaced_through_another_replica(servers, serve):
    primaries, _ = servers.cluster(False)
    one, other = (Api(serve(servers.url([node])).url) for node in primaries[:2])
    tables, gone = on_every_node(primaries, lambda: seated(one)), on_every_node(primaries, lambda: left(one))
    newest_first = [table.id for table in sorted(tables, key=lambda t: (t.created["created_at"], t.id), reverse=True)]
    assert ids(other, OLD, limit=5) == newest_first
    assert ok(replace(other)) == {"games": len(tables) + len(gone)}
    assert (ids(one, OLD), ids(one, NEW)) == ([], newest_first)
    assert [table.join("Ada", token=NEW) for table in gone] == [0] * len(gone)


def test_a_replacement_is_not_called_done_while_a_node_is_away(servers, make_api):
    primaries, _ = servers.cluster(False)
    api = make_api(redis_url=servers.url(primaries))
    tables = on_every_node(primaries, lambda: seated(api))
    primaries[0].do("SAVE")
    primaries[0].kill()
    assert refused(replace(api)) == (503, "store_unavailable")
    primaries[0].start()
    wait_until(lambda: replace(api).status_code == 200, 60, "the repeat")
    assert ids(api, OLD) == [] and sorted(ids(api, NEW)) == sorted(table.id for table in tables)


def test_a_repeat_that_finds_nothing_left_still_waits_for_a_replica(servers, make_api):
    primary, (standby,) = servers.primary_with(1)
    api, elsewhere = (make_api(redis_url=servers.url([primary, standby]), wait_replicas=1) for _ in range(2))
    table = seated(api)
    standby.process.send_signal(signal.SIGSTOP)
    assert refused(replace(api)) == (503, "store_unavailable")
    assert ids(api, NEW) == [table.id]
    assert refused(replace(elsewhere)) == (503, "store_unavailable")
    standby.process.send_signal(signal.SIGCONT)
    wait_for_replication(primary, [standby])
    assert ok(replace(elsewhere)) == {"games": 0}
    primary.kill()
    standby.do("REPLICAOF", "NO", "ONE")
    assert (ids(api, OLD), ids(api, NEW)) == ([], [table.id])


def test_a_worker_sweeps_a_keys_expired_games_from_every_node_though_no_app_is_set(servers, serve):
    primaries, _ = servers.cluster(False)
    api = Api(serve(servers.url(primaries), STAMMTISCH_KEEP_PLAYING_SECONDS=8).url)
    on_every_node(primaries, lambda: seated(api))
    assert all(node.do("KEYS", "*:lists*") for node in primaries)
    wait_until(lambda: not any(node.do("KEYS", "*:lists*") for node in primaries), 60, "the sweep")
