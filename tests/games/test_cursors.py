"""A cursor beyond the log's end: the store has lost events that the client has seen."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from stammtisch.store import keys
from stammtisch.table.access import Caller
from tests.support.client import KARNOEFFEL, ok, refused
from tests.support.stored import keys_of, wait_for_follower

AHEAD = (409, "cursor_ahead")


def test_a_stream_or_a_wait_is_refused_and_a_plain_read_is_not(api):
    table = api.create(KARNOEFFEL)
    assert refused(table.get("/events/stream?after_id=4")) == AHEAD
    assert refused(table.get("/events/stream?after_id=0", headers={"Last-Event-ID": "4"})) == AHEAD
    assert refused(table.get("/events?after_id=4&wait=9")) == AHEAD
    for query in ("after_id=4", "after_id=3&wait=0.01"):
        assert ok(table.get(f"/events?{query}")) == {"events": [], "has_more": False, "last_event_id": 3}


def test_a_finished_game_answers_as_ever_and_its_204_is_not_cached(api):
    table = api.create(KARNOEFFEL)
    ok(table.post("/end", who="host"))
    assert ok(table.get("/events?after_id=9&wait=9"))["events"] == []
    over = table.get("/events/stream?after_id=9")
    assert (over.status_code, over.headers["Cache-Control"]) == (204, "no-store")


@pytest.fixture
def table(one):
    return one.create(KARNOEFFEL)


@pytest.fixture
def take_back(table, replicas):
    """Makes a move. Calling the result takes it back, as a failover can."""
    redis = replicas[0].redis
    before = {key: redis.client.dump(key) for key in keys_of(table)[:2]}
    table.step()

    def restore():
        wait_for_follower(redis, table)
        with redis.client.pipeline() as at_once:
            for key, dump in before.items():
                at_once.restore(key, 60_000, dump, replace=True)
            at_once.spublish(keys.game_channel(table.id), "").execute()

    return restore


def test_an_open_stream_closes_when_the_log_falls_behind_it(table, take_back):
    with table.stream() as stream:
        stream.through(4)
        take_back()
        assert list(stream) == []


def test_so_does_a_stream_of_views_and_the_next_starts_from_the_game_as_it_is(table, take_back):
    with table.views() as own, table.api.views(f"/v1/stream?games={table.id}") as many:
        assert own.next()["view"] == many.next()["view"] == table.view()
        take_back()
        assert list(own) == list(many) == []
    with table.views(None, "?after_id=4") as again:
        assert again.next() == {"view": table.view(), "events": []}
        table.step()
        assert [event["id"] for event in again.next()["events"]] == [4]


def test_a_wait_is_told_when_the_log_falls_behind_it(table, take_back):
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(table.get, "/events?after_id=4&wait=60")
        take_back()
        assert refused(answer.result(30)) == AHEAD


def test_a_stream_of_views_shows_a_move_that_took_the_place_of_a_lost_one(api, service, redis, clock):
    """The log has its old length again by the time that the stream looks, so only the view can tell."""
    table = api.create(KARNOEFFEL)
    before = {key: redis.client.dump(key) for key in keys_of(table)[:2]}
    table.step()
    streams, nobody = service.streams, Caller(None, "127.0.0.1")
    with (
        closing(streams.of_views(table.id, nobody, None)) as own,
        closing(streams.of_games([table.id], nobody, has_key=False)) as many,
    ):
        both = [iter(own), iter(many)]
        [[lost], _] = map(next, both)
        wait_for_follower(redis, table)
        for key, dump in before.items():
            redis.client.restore(key, 60_000, dump, replace=True)
        clock.advance(5)
        table.step(lambda view: view["legal_moves"][-1])
        [[message], [of_many]] = map(next, both)
    assert message["view"]["last_event_id"] == lost["view"]["last_event_id"]
    assert message["view"]["table"] != lost["view"]["table"]
    assert (of_many["view"], of_many["events"], message["events"]) == (message["view"], [], [])
