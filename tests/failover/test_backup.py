"""Export and import on a Redis Cluster, and on replicated servers."""

from contextlib import closing

import pytest

from stammtisch.games.backup.transfer import Transfer
from stammtisch.settings import Settings
from stammtisch.store.client.retries import StoreUnavailable
from tests.backup.moving import copies_in, everything, exported, moved, stammtisch
from tests.failover.test_cluster import begin_migration, move_keys, slots_with_keys
from tests.support.client import ok

GAMES = 60


@pytest.fixture
def tables(api):
    return [api.create(public=True, turn_seconds=3600) for _ in range(GAMES)]


def test_games_go_from_a_server_through_a_cluster_and_the_private_redis_and_back(
    tables, redis, secure_servers, make_api, tmp_path
):
    primaries, _ = secure_servers.cluster(False)
    cluster, before = secure_servers.url(primaries[:1]), everything(redis.client)
    assert moved(exported(redis.url), cluster) == {"SOUND": GAMES}
    assert all(node.do("KEYS", "*:log") for node in primaries)
    on_cluster = make_api(redis_url=cluster)
    assert [table.via(on_cluster).view(0) for table in tables] == [table.view(0) for table in tables]
    assert len(ok(on_cluster.get("/v1/games?status=playing&limit=100"))["games"]) == GAMES

    redis.client.flushall()
    for source, target in ((cluster, tmp_path / "data"), (tmp_path / "data", redis.url)):
        stammtisch("export", tmp_path / "games", store=source)
        assert f"Imported {GAMES} games" in stammtisch("import", "--moved", tmp_path / "games", store=target)
    assert everything(redis.client) == before


@pytest.mark.parametrize("finished", [False, True])
def test_an_export_fails_if_games_move_to_a_node_that_it_has_passed(tables, redis, servers, finished):
    primaries, _ = servers.cluster(False)
    url = servers.url(primaries)
    moved(exported(redis.url), url)
    with closing(Transfer(Settings(redis_url=url))) as transfer:
        lines = transfer.export()
        _, first = next(lines), next(lines)
        (passed,) = [node for node in primaries if any(key.split(b":")[3] in first for key in node.do("KEYS", "*:log"))]
        source = next(node for node in primaries if node is not passed)
        for slot in slots_with_keys(source)[:4]:
            begin_migration(slot, source, passed)
            move_keys(source, passed, *source.do("CLUSTER", "GETKEYSINSLOT", slot, 1000))
            for node in (passed, source) if finished else ():
                node.do("CLUSTER", "SETSLOT", slot, "NODE", passed.do("CLUSTER", "MYID"))
        with pytest.raises(StoreUnavailable, match=r"mov(ing|ed) games"):
            list(lines)


def test_a_replica_listed_first_is_passed_over_and_an_import_waits_for_replicas(tables, redis, servers):
    primary, (replica,) = servers.primary_with(1)
    url, content = servers.url([replica, primary]), exported(redis.url)
    assert moved(content, url, wait_replicas=1) == {"SOUND": GAMES}
    assert len(replica.do("KEYS", "*:log")) == len(copies_in(exported(url))) == GAMES
    replica.kill()
    primary.do("FLUSHALL")
    for _ in range(2):  # The second time, the first game is there but still unconfirmed.
        with pytest.raises(StoreUnavailable, match="too few Redis replicas"):
            moved(content, url, wait_replicas=1)
