"""The checker passes the streams of a real game, and names each way in which their views are then spoiled."""

import copy
import pickle
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.chaos import checker, view_checks
from tests.chaos.client import Client, Tally
from tests.chaos.records import NAMED, ONE_GAME, OWN, Record
from tests.chaos.table import Table
from tests.chaos.watching import Landlord
from tests.support.client import KING_AND_PEASANT, NAMES, Api
from tests.support.processes import RedisServer, Replica, wait_until

GAME = {"ruleset": KING_AND_PEASANT, "options": {"rounds": 2}, "seats": [{"name": name} for name in NAMES[:3]]}


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    """The record, and the landlord. Its key also has a second game, of which it was not told."""
    folder, over = tmp_path_factory.mktemp("watched"), threading.Event()
    record, landlord = Record(watched=True), Landlord()
    with (
        ThreadPoolExecutor() as pool,
        RedisServer(folder) as redis,
        Replica(folder, redis.url, "--no-worker") as replica,
        Client([replica.url], Tally(), over, record.surprises) as client,
    ):
        try:
            stray = Api(replica.url).create(seats=[{"name": "Ada", "token": landlord.key}, {}, {}])
            for follow in (landlord.follow_named_games, landlord.follow_own_games):
                pool.submit(follow, client.twin())
            table = Table(client, record, random.Random(0))
            table.play(copy.deepcopy(GAME), landlord)
            wait_until(landlord.has_every_end)
            table.read_back(client)
        finally:
            over.set()
    assert kinds(record) == set()
    return record, landlord, stray.id


@pytest.fixture
def record(watched):
    return pickle.loads(pickle.dumps(watched[0]))  # quicker than a deep copy


def kinds(record):
    return {violation.kind for violation in checker.violations([record])}


def watch_of(record, stream):
    return next(watch for watch in record.watches if watch.stream == stream)


def unread(record, messages):
    """A view in the middle, which only the log can then show to be wrong."""
    record.views.clear()
    return messages[3]["view"]


def read(record, messages, viewer):
    """One that a request got too, of this viewer or else of another."""
    view = messages[3]["view"]
    record.views = {(viewer, view["last_event_id"]): copy.deepcopy(view)}
    return view


def go_back(_, messages):
    older = copy.deepcopy(messages[2]) | {"events": []}
    messages[4:4] = [older, copy.deepcopy(messages[3])]


SPOILERS = {
    "a message is left out": ("incomplete stream", lambda r, m: m.pop(3)),
    "a message comes twice": ("incomplete stream", lambda r, m: m.insert(3, m[3])),
    "an event is left out": ("incomplete stream", lambda r, m: m[3]["events"].pop()),
    "events are out of order": ("incomplete stream", lambda r, m: m[-1]["events"].reverse()),
    "the last view is left out": ("incomplete stream", lambda r, m: m.pop()),
    "a view goes back": ("view went back", go_back),
    "a view is another seat's": ("wrong view", lambda r, m: unread(r, m).update(you=1)),
    "the game is called gone": ("wrong stream", lambda r, m: m[3].update(view=None)),
    "an event tells another story": ("wrong stream", lambda r, m: m[3]["events"][0].update(seat=9)),
    "a view is newer than its events": ("wrong stream", lambda r, m: unread(r, m).update(version=999)),
    "a hand has a card too many": ("wrong stream", lambda r, m: unread(r, m)["hand"].append("2C")),
    "moves are offered at the end": (
        "wrong stream",
        lambda r, m: r.views.clear() or m[-1]["view"].update(legal_moves=[1]),
    ),
    "the seat's request saw otherwise": (
        "wrong stream",
        lambda r, m: read(r, m, m[3]["view"]["you"]).update(king_and_peasant=None),
    ),
    "another's request saw another table": ("wrong stream", lambda r, m: read(r, m, 1).update(table=["2C"])),
}


@pytest.mark.parametrize("stream", [ONE_GAME, NAMED, OWN])
@pytest.mark.parametrize(("kind", "spoil"), SPOILERS.values(), ids=SPOILERS)
def test_a_spoiled_stream_of_views_is_caught(record, stream, kind, spoil):
    (messages,) = watch_of(record, stream).connections
    spoil(record, messages)
    assert kinds(record) == {kind}


def test_a_spectator_with_a_hand_is_caught(record):
    watch = watch_of(record, ONE_GAME)
    watch.viewer = None
    for message in watch.connections[0]:
        message["view"]["you"] = None
    assert "wrong view" in kinds(record)


def test_a_reconnect_to_one_game_goes_on_from_the_cursor_and_one_to_many_starts_afresh(record):
    for stream, found in ((NAMED, set()), (ONE_GAME, {"incomplete stream"})):
        watch = watch_of(record, stream)
        (messages,) = watch.connections
        watch.connections = [messages[:3], [messages[5] | {"events": []}, *messages[6:]]]
        assert kinds(record) == found


def test_a_view_that_goes_back_between_connections_is_caught(record):
    watch = watch_of(record, NAMED)
    (messages,) = watch.connections
    watch.connections = [messages[:5], messages]
    assert kinds(record) == {"wrong stream"}


def test_only_the_newest_events_of_a_long_stretch_are_due(record, monkeypatch):
    monkeypatch.setattr(view_checks, "MOST_EVENTS", 1)
    assert kinds(record) == {"incomplete stream"}
    for watch in record.watches:
        for message in watch.connections[0]:
            del message["events"][:-1]
    assert kinds(record) == set()


def test_a_game_that_is_not_known_as_the_keys_is_caught_on_its_stream(watched):
    _, landlord, stray_id = watched
    assert landlord.strays() == [stray_id]
