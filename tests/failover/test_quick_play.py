"""200 callers press "play" at once, on real replicas."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
import requests

from tests.support.client import KING_AND_PEASANT, Api, ok
from tests.support.quick_play import ask

CALLERS, SEATS, REPLICAS = 200, 4, 3
LAST_ANSWER = 5  # of a replica that is killed


@pytest.fixture(params=["one Redis", "a cluster"])
def store(request, servers):
    """Its primaries."""
    return [servers.node()] if request.param == "one Redis" else servers.cluster(False)[0]


def rush(replicas, doomed=None):
    """By name each caller's seat, and how many had no answer at first. Any answer but a seat fails the test."""
    seats, unanswered, began = {}, [], []
    together = threading.Barrier(CALLERS, lambda: began.append(time.monotonic()))
    family, answers = doomed.family() if doomed else [], itertools.count(1)

    def call(number):
        wish = {"name": f"Guest {number}", "key": doomed and str(uuid4()), "bots_after_seconds": 600}
        replica = doomed if doomed and number % 2 else replicas[number // 2 % len(replicas)]
        api, next_api = Api(replica.url), Api(replicas[number // 2 % len(replicas)].url)
        together.wait(120)
        try:
            response = ask(api, **wish)
        except requests.RequestException:
            unanswered.append(number)
            response = ask(next_api, **wish)
        else:
            if replica is doomed and next(answers) == LAST_ANSWER:
                for member in family:
                    member.suspend()
                doomed.kill()
            if replica is doomed:  # The kill seldom falls between a commit and its answer, so these act as if it had.
                assert ok(ask(next_api, **wish), 201) == ok(response, 201)
        seats[wish["name"]] = ok(response, 201)

    with ThreadPoolExecutor(CALLERS) as pool:
        list(pool.map(call, range(CALLERS)))
    print(f"All were seated in {time.monotonic() - began[0]:.2f} s. {len(unanswered)} had no answer at first.")
    return seats, len(unanswered)


def assert_all_sit_at_full_tables(api, store, seats):
    ids = {seat["game_id"] for seat in seats.values()}
    assert {key.split(b":")[3].decode() for node in store for key in node.do("KEYS", "*:game:*")} == ids
    assert (len(seats), len(ids)) == (CALLERS, CALLERS // SEATS)
    for name, seat in seats.items():
        view = ok(api.get(f"/v1/games/{seat['game_id']}/view", token=seat["token"]))
        assert (view["ruleset"], view["status"], len(view["seats"])) == (KING_AND_PEASANT, "playing", SEATS)
        assert (view["you"], view["seats"][seat["seat"]]["name"]) == (seat["seat"], name)


def test_a_crowd_fills_its_tables_and_loses_nobody_with_a_replica(servers, store, serve):
    *replicas, doomed = (serve(servers.url(store), WEB_CONCURRENCY=2) for _ in range(REPLICAS))
    api = Api(replicas[0].url)
    seats, unanswered = rush([*replicas, doomed])
    assert unanswered == 0
    assert_all_sit_at_full_tables(api, store, seats)

    for _ in range(5):  # The replica may have answered all its callers by the time that they hear of the first few.
        for node in store:
            node.do("FLUSHALL")
        seats, unanswered = rush(replicas, doomed)
        assert_all_sit_at_full_tables(api, store, seats)
        if unanswered:
            return
        doomed.start()
    pytest.fail("the replica was never killed in the middle")
