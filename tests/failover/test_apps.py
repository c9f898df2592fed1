"""An app's listing and its webhooks, on a Redis Cluster."""

import json

import pytest

from stammtisch.store import keys
from tests.apps.test_listing import listed, pages
from tests.failover.servers import wait_for_replication
from tests.failover.test_cluster import holds
from tests.support.apps import ADMIN, CHAT, CLUB, ENTRIES, Receiver, apps, open_table, with_webhook
from tests.support.client import KARNOEFFEL, Api, ok
from tests.support.processes import wait_until

BOTS = {"seats": [{"bot": "random"}] * 4, "ruleset": KARNOEFFEL, "options": {"rounds_to_win": 1}}


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def on_every_node(primaries, open_one):
    """At least 12 tables, and some on each."""
    tables = [open_one() for _ in range(12)]
    while not all(any(holds(node, table) for table in tables) for node in primaries):
        tables.append(open_one())
    return tables


def has_heard_the_ends(receiver, tables):
    heard = receiver.heard()
    return all(any(event["type"] == "game_ended" for event in heard[table.id]) for table in tables)


def assert_all_came_in_order(receiver, tables):
    heard = receiver.heard()
    for table in tables:
        first_comings = list({event["id"]: event for event in heard[table.id]}.values())
        assert first_comings == table.events()
    for post in receiver.taken:
        post.verify()


def test_a_listing_pages_through_the_games_of_every_node(servers, make_api, clock):
    primaries, _ = servers.cluster(False)
    api, tables = make_api(redis_url=servers.url(primaries[:1]), apps=apps(*ENTRIES)), []
    for number in range(60):
        clock.advance(number % 2)  # Two are opened in each moment.
        tables.append((clock.now, open_table(api, CLUB, ref=f"room {number % 3}"), number))
    foreign = open_table(api, CHAT, ref="room 0")
    assert all(any(holds(node, table) for _, table, _ in tables) for node in primaries)
    tables.sort(key=lambda each: (each[0], each[1].id), reverse=True)

    def ids(wanted):
        return [table.id for _, table, number in tables if wanted(number)]

    assert [len(page) for page in pages(api, CLUB, limit=25)] == [25, 25, 10]
    assert listed(api, limit=7) == ids(lambda _: True)
    for _, table, number in tables:
        if number % 4 == 0:
            ok(table.post("/end", who="app"))
        elif number % 4 == 1:
            table.delete(who="app")
        elif number % 4 == 2:  # as if it had expired
            names = keys.of_game(keys.shard_of(table.id), table.id)
            next(node for node in primaries if holds(node, table)).do("DEL", *names)
    assert listed(api, limit=4) == ids(lambda number: number % 4 in (0, 3))
    assert listed(api, limit=2, status="finished", ref="room 0", seat_ref="ada") == ids(lambda number: number % 12 == 0)
    assert sorted(listed(api, ADMIN, all="true", limit=4)) == sorted([*listed(api), foreign.id])


def test_a_keyed_creation_is_found_again_on_whichever_node(servers, make_api):
    primaries, _ = servers.cluster(False)
    api = make_api(redis_url=servers.url(primaries[:1]), apps=apps(*ENTRIES))
    first, again = (
        [ok(api.post("/v1/games", BOTS, token=CLUB, key=f"room {number}"), 201)["id"] for number in range(20)]
        for _ in range(2)
    )
    assert all(node.do("KEYS", "*:log") for node in primaries)
    assert first == again and sorted(listed(api)) == sorted(first)


def test_two_replicas_deliver_the_events_of_every_node_in_order_through_refusals(servers, serve, receiver):
    primaries, _ = servers.cluster(False)

    def refuse_some_once(post, _):
        ids = [each.id for each in receiver.posts]
        return 500 if ids.count(post.id) == 1 and ids.index(post.id) % 7 == 0 else 204

    receiver.answer = refuse_some_once
    known = json.dumps([with_webhook("club", CLUB, receiver)])
    api, _ = (Api(serve(servers.url([node]), STAMMTISCH_APPS=known).url) for node in primaries[:2])
    tables = on_every_node(primaries, lambda: open_table(api, CLUB, **BOTS, bot_delay_ms=50))
    wait_until(lambda: has_heard_the_ends(receiver, tables), 120, "the last webhooks")
    assert len(receiver.posts) > len(receiver.taken)
    assert_all_came_in_order(receiver, tables)
    wait_until(lambda: not any(node.do("KEYS", "*:webhooks:*") for node in primaries), 30, "nothing to be owed")


def test_webhooks_that_a_crashed_node_owed_come_from_its_replica(servers, serve, receiver):
    primaries, standbys = servers.cluster(True)
    known = json.dumps([with_webhook("club", CLUB, receiver)])
    api = Api(serve(servers.url(primaries), STAMMTISCH_APPS=known, STAMMTISCH_WAIT_REPLICAS=1).url)
    tables = on_every_node(primaries, lambda: open_table(api, CLUB))
    wait_until(lambda: len(receiver.heard()) == len(tables), 60, "the first webhooks")
    receiver.answer = lambda *_: 500
    for table in tables:
        table.step()
        ok(table.post("/end", who="app"))
    primaries[0].kill()
    wait_until(standbys[0].is_primary, 120, "a promotion")
    primaries[0].start()  # Writes to its slots wait until it is back as a replica.
    wait_for_replication(standbys[0], [primaries[0]])
    receiver.answer = lambda *_: 204
    wait_until(lambda: has_heard_the_ends(receiver, tables), 180, "the last webhooks")
    assert_all_came_in_order(receiver, tables)
