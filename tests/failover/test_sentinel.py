import redis

from stammtisch.store.client import retries
from tests.failover.outcomes import violations_after
from tests.failover.servers import PASSWORD, PRIMARY_NAME, SENTINEL_PASSWORD
from tests.support.client import Api, refused
from tests.support.every_stream import every_stream, ids_through, seats_with_a_key
from tests.support.processes import wait_until


def test_a_crash_of_the_primary_loses_no_acknowledged_move(secure_servers, serve, play):
    primary, standbys = secure_servers.primary_with(2)
    sentinels = secure_servers.sentinels(primary, standbys)
    replica = serve(secure_servers.url(sentinels, by_sentinel=True), STAMMTISCH_WAIT_REPLICAS=1)
    crowd = play(replica)
    primary.kill()
    wait_until(lambda: any(standby.is_primary() for standby in standbys), 120, "a promotion")
    assert violations_after(crowd, crash=True) == []
    assert PASSWORD not in replica.log and SENTINEL_PASSWORD not in replica.log


def test_play_leaves_a_deposed_primary_and_outlasts_the_sentinels(servers, serve, make_api, monkeypatch, caplog):
    primary, (standby,) = servers.primary_with(1)
    sentinels = servers.sentinels(primary, [standby])
    url = servers.url(sentinels, by_sentinel=True)
    table = Api(serve(url).url).create(seats=seats_with_a_key())

    monkeypatch.setattr(retries, "RETRY_SECONDS", 0.05)
    assert refused(make_api(redis_url=f"{url}-misspelt").get("/readyz")) == (503, "store_unavailable")
    assert "its name is not known" in caplog.text

    dealt_id = table.summary()["last_event_id"]
    with table.stream() as stream, every_stream(table) as streams:
        table.step()
        written = primary.offset()
        wait_until(lambda: standby.offset() >= written)
        # Barred from demoting it, the Sentinels leave the old primary taking writes.
        primary.do("ACL", "SETUSER", "default", "-slaveof", "-replicaof")
        sentinels[0].kill()
        wait_until(lambda: forced_failover(sentinels[1]), 60, "a failover to begin")
        wait_until(lambda: standby.is_primary() and standby.do("PUBSUB", "SHARDCHANNELS", f"*{table.id}"), 90)
        table.step()

        for sentinel in sentinels:
            sentinel.kill()
        standby.do("CLIENT", "KILL", "TYPE", "normal")
        last_id = table.step()["last_event_id"]
        assert stream.through(last_id) == table.events()
        assert [ids_through(each, last_id) for each in streams] == [list(range(dealt_id + 1, last_id + 1))] * 4

    assert primary.is_primary()
    (log,) = standby.do("KEYS", f"*{table.id}:log")
    assert primary.do("LLEN", log) < standby.do("LLEN", log) == last_id


def forced_failover(sentinel):
    try:
        return sentinel.do("SENTINEL", "FAILOVER", PRIMARY_NAME)
    except redis.ResponseError:  # It has yet to hear from the replica.
        return False
