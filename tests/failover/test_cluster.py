import itertools
from contextlib import ExitStack

from stammtisch.store import keys
from tests.failover.outcomes import violations_after
from tests.failover.servers import wait_for_replication
from tests.support.client import Api, of_seats, ok, refused
from tests.support.every_stream import seats_with_a_key
from tests.support.processes import wait_until
from tests.support.streams import HEARTBEAT

BOTS = {"seats": [{"bot": "random"}] * 3, "options": {"rounds": 1}}


def slots_with_keys(node):
    return sorted({node.do("CLUSTER", "KEYSLOT", key) for key in node.do("KEYS", "*")})


def busiest(primaries):
    return max(primaries, key=lambda node: len(node.do("KEYS", "*:log")))


def test_a_crash_of_the_only_listed_node_loses_no_acknowledged_move(secure_servers, serve, play):
    primaries, standbys = secure_servers.cluster(True)
    primary, standby = primaries[0], standbys[0]
    crowd = play(serve(secure_servers.url([primary]), STAMMTISCH_WAIT_REPLICAS=1))
    wait_until(lambda: primary.do("KEYS", "*:log"), 90, "a game on the node")
    primary.kill()
    wait_until(standby.is_primary, 120, "a promotion")
    primary.start()  # Moves on its slots wait until it is back as a replica.
    wait_for_replication(standby, [primary])
    assert violations_after(crowd, crash=True) == []


def test_a_slot_migration_and_a_planned_failover_lose_nothing(servers, serve, play):
    primaries, standbys = servers.cluster(True)
    crowd = play(serve(servers.url(primaries)))
    source = busiest(primaries)
    target = next(node for node in primaries if node is not source)

    slots = slots_with_keys(source)
    for slot in slots:
        begin_migration(slot, source, target)
    # Half moved, a game is in neither place.
    for key in source.do("KEYS", "*:log"):
        if source.do("CLUSTER", "KEYSLOT", key) in slots:
            move_keys(source, target, key)
    wait_until(lambda: "errorstat_TRYAGAIN" in source.facts("INFO", "errorstats"), 60, "a request to meet it")
    for slot in slots:
        while found := source.do("CLUSTER", "GETKEYSINSLOT", slot, 100):
            move_keys(source, target, *found)
        for node in (target, source):
            node.do("CLUSTER", "SETSLOT", slot, "NODE", target.do("CLUSTER", "MYID"))
    crowd.wait_for_moves()

    standby = standbys[primaries.index(target)]
    standby.do("CLUSTER", "FAILOVER")
    wait_until(standby.is_primary, 60, "a promotion")
    assert violations_after(crowd) == []


def test_a_game_is_read_by_way_of_ask_once_all_its_keys_have_moved(servers, make_api):
    primaries, _ = servers.cluster(False)
    table = make_api(redis_url=servers.url(primaries), rate_limits=False).create()
    view = table.view_on_turn()
    view = ok(table.move(view["you"], view["legal_moves"][0], key="so that all three keys exist"))
    source = busiest(primaries)
    target = next(node for node in primaries if node is not source)
    (slot,) = slots_with_keys(source)
    begin_migration(slot, source, target)
    move_keys(source, target, *source.do("KEYS", "*"))
    assert table.view(view["you"]) == view


def test_the_lobby_and_the_warnings_cover_every_node(servers, make_api, make_service, caplog):
    primaries, _ = servers.cluster(False)
    url = servers.url(primaries[:1])
    api, ids = make_api(redis_url=url), set()
    while not all(node.do("KEYS", "*:lobby:*") for node in primaries):
        ids.add(api.create(seats=[{"name": "Ada"}, {}, {}], public=True).id)
    assert {game["id"] for game in ok(make_api(redis_url=url).get("/v1/games?limit=100"))["games"]} == ids

    primaries[2].do("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    assert make_service(redis_url=url).warn_of_risks()
    assert "evicts live games" in caplog.text


def test_bots_play_on_while_another_node_is_dead(servers, make_api, make_service):
    primaries, _ = servers.cluster(False, "--cluster-require-full-coverage", "no")
    url = servers.url(primaries)
    api = make_api(redis_url=url)
    table = wait_until(lambda: (table := api.create(**BOTS)) and holds(primaries[1], table) and table)
    primaries[0].kill()
    worker = make_service(redis_url=url).worker()
    assert wait_until(lambda: worker.catch_up() or table.summary()["status"] == "finished")


def test_streams_of_many_games_go_on_for_those_of_the_other_nodes_while_one_is_dead(servers, serve):
    primaries, _ = servers.cluster(False, "--cluster-require-full-coverage", "no")
    dying, seats = primaries[0], seats_with_a_key()
    api = Api(serve(servers.url(primaries), STAMMTISCH_RATE_LIMITS="off", STAMMTISCH_HEARTBEAT_SECONDS=1).url)
    tables = [api.create(seats=seats) for _ in range(50)]
    away = [table for table in tables if holds(dying, table)]
    here = [table for table in tables if table not in away]
    named = f"/v1/stream?games={','.join(table.id for table in away + here)}"
    with api.views(named) as by_name, api.views("/v1/stream", seats[0]["token"]) as by_key:

        def both_bring(table):
            last_id = table.step()["last_event_id"]
            for stream in (by_name, by_key):
                # Heartbeats come between one failed read and the next, so they count those that a move waits for.
                frames = itertools.islice(stream.frames, 6)
                message = next((frame for frame in frames if frame != HEARTBEAT), None)
                assert message and (message["game_id"], message["view"]["last_event_id"]) == (table.id, last_id)

        for stream in (by_name, by_key):
            assert {stream.next()["game_id"] for _ in tables} == {table.id for table in tables}
        dying.do("SAVE")
        with dying.client.pipeline(transaction=False) as last_words:  # It wakes them all, and answers no read.
            last_words.execute_command("ACL", "SETUSER", "default", "-evalsha", "-eval")
            for table in away:
                last_words.spublish(keys.game_channel(table.id), "")
            last_words.execute()
        dying.kill()
        for table in (here[0], here[-1]):
            both_bring(table)
        assert refused(api.get(named)) == (503, "store_unavailable")

        dying.start()
        wait_until(lambda: away[0].get().ok, 60, "the node to be back")
        last_id = away[0].step()["last_event_id"]
        assert [stream.next()["view"]["last_event_id"] for stream in (by_name, by_key)] == [last_id] * 2


def holds(node, table):
    return node.do("KEYS", keys.of_game(keys.shard_of(table.id), table.id)[0])


def begin_migration(slot, source, target):
    target.do("CLUSTER", "SETSLOT", slot, "IMPORTING", source.do("CLUSTER", "MYID"))
    source.do("CLUSTER", "SETSLOT", slot, "MIGRATING", target.do("CLUSTER", "MYID"))


def move_keys(source, target, *names):
    source.do("MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *names)


def test_presence_and_the_list_of_games_to_watch_span_all_nodes_and_replicas(servers, serve):
    primaries, _ = servers.cluster(False)
    one = Api(serve(servers.url(primaries[:1])).url)
    tables = [one.create(public=True) for _ in range(24)]
    assert all(node.do("KEYS", "*:log") for node in primaries)
    other = Api(serve(servers.url(primaries[:1])).url)
    assert len(ok(other.get("/v1/games?status=playing"))["games"]) == len(tables)
    with ExitStack() as streams:
        for table in tables[::2]:
            streams.enter_context(table.stream(1))
            streams.enter_context(table.stream())
        online = ok(other.get("/v1/games?status=playing&online=true"))["games"]
        assert {game["id"] for game in online} == {table.id for table in tables[::2]}
        for number, table in enumerate(tables):
            presence, followed = ok(table.via(other).get("/presence")), number % 2 == 0
            assert (of_seats(presence, "online"), presence["watchers"]) == ([False, followed, False], followed)
