"""The checks of webhooks and listings fail on each kind of fault."""

import json

import pytest

from tests.chaos.app import check_last_events, check_listings, check_posts
from tests.chaos.records import Record
from tests.support.apps import Post


def post(id, *event_ids, game="a"):
    body = {"data": {"game_id": game, "events": [{"id": number} for number in event_ids]}}
    return Post(0, "/", {"webhook-id": id}, json.dumps(body).encode())


FIRST, SECOND = post("1", 1, 2), post("2", 3)


@pytest.mark.parametrize(
    ("refused", "taken", "faults"),
    [
        ([FIRST], [FIRST, FIRST, SECOND, FIRST], 0),
        ([SECOND], [FIRST], 1),
        ([], [SECOND, FIRST], 1),
        ([], [FIRST, post("2", 2, 3)], 1),
        ([post("1", 1)], [FIRST, SECOND], 1),
        ([], [FIRST, SECOND, post("3", 1, game="b")], 1),
    ],
    ids=["repeats", "lost", "out of order", "a new id for an old event", "a retry that differs", "a stranger's game"],
)
def test_posts(refused, taken, faults):
    logs = {"a": [{"id": number} for number in (1, 2, 3)]}
    assert len(list(check_posts(refused + taken, taken, logs, {"b"}))) == faults


@pytest.mark.parametrize(
    ("heard", "faults"),
    [({1: "dealt", 2: "game_deleted"}, 0), ({}, 1), ({1: "dealt"}, 1), ({1: "dealt", 3: "game_deleted"}, 1)],
)
def test_last_events(heard, faults):
    log = [{"id": id, "type": type} for id, type in heard.items()]
    assert len(list(check_last_events({"a": log}, {"a"}))) == faults


@pytest.mark.parametrize(
    ("own", "everything", "faults"), [("a", "ab", 0), ("", "ab", 1), ("a", "a", 1), ("a", "abb", 1), ("a", "abc", 1)]
)
def test_listings(own, everything, faults):
    alive = [Record("a", opened_by_app=True), Record("b")]
    assert len(list(check_listings(alive, list(own), list(everything)))) == faults
