"""The orders of events that real clients meet only by chance, forced in this process."""

from contextlib import closing

import pytest

from stammtisch.table.access import Caller
from tests.support.client import KARNOEFFEL, ok
from tests.support.stored import wait_for_follower

SPECTATOR = Caller.of(None, "127.0.0.1")


def ids(batches):
    return [event["id"] for batch in batches for event in batch]


def move_before_subscribing(service, table, monkeypatch):
    follow = service.feeds.follow
    monkeypatch.setattr(service.feeds, "follow", lambda *args: table.step() and follow(*args))


def test_a_move_between_the_snapshot_and_the_subscription_reaches_a_stream_once(api, service, monkeypatch):
    table = api.create(KARNOEFFEL)
    move_before_subscribing(service, table, monkeypatch)
    with closing(service.streams.of_events(table.id, SPECTATOR, 3)) as stream:
        batches = iter(stream)
        assert ids([next(batches)]) == [4]
        ok(table.post("/end", who="host"))
        assert ids(batches) == [5]


def test_a_move_between_the_snapshot_and_the_subscription_is_news_to_a_long_poll(api, service, monkeypatch):
    table = api.create(KARNOEFFEL)
    move_before_subscribing(service, table, monkeypatch)
    # Longer than the test's timeout, so that only the news can end it.
    assert service.reader.view(table.id, SPECTATOR, wait=3600)["version"] == 2


def test_a_move_made_while_the_subscription_is_down_still_arrives(api, service, redis):
    table = api.create(KARNOEFFEL)
    with closing(service.streams.of_events(table.id, SPECTATOR, 0)) as stream:
        batches = iter(stream)
        wait_for_follower(redis, table)
        assert ids([next(batches)]) == [1, 2, 3]
        redis.client.client_kill_filter(_type="pubsub")
        table.step()
        assert ids([next(batches)]) == [4]


@pytest.mark.parametrize(
    "follow",
    [
        lambda streams, game_id, caller: streams.of_events(game_id, caller, 0),
        lambda streams, game_id, caller: streams.of_views(game_id, caller, 0),
        lambda streams, game_id, caller: streams.of_games([game_id], caller, has_key=False),
    ],
    ids=["events", "views", "games"],
)
def test_a_slow_reader_whose_token_was_withdrawn_meanwhile_gets_nothing_more(api, service, follow):
    table = api.create(KARNOEFFEL)
    with closing(follow(service.streams, table.id, Caller.of(table.tokens[2], ""))) as stream:
        batches = iter(stream)
        next(batches)
        table.tokens[2] = ok(table.post("/seats/2/token", who=2))["token"]
        table.play_until(lambda view: view["round"] == 2)
        ok(table.post("/end", who="host"))
        assert list(batches) == []
