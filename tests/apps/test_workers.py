"""Webhooks from real processes, in real time."""

import json

import pytest

from tests.support.apps import CHAT, CLUB, SECRET, Receiver, open_table, with_webhook
from tests.support.client import KARNOEFFEL, Api
from tests.support.processes import RedisServer, Replica, WorkerProcess, wait_until

pytestmark = pytest.mark.realtime
BOTS = [{"bot": "steady"}] * 4


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    """Two workers, and two apps with a receiver each."""
    folder = tmp_path_factory.mktemp("webhooks")
    with Receiver() as club, Receiver() as chat, RedisServer(folder) as redis:
        club.url += "?token=hunter2"
        entries = [with_webhook("club", CLUB, club), with_webhook("chat", CHAT, chat)]
        settings = {"STAMMTISCH_APPS": json.dumps(entries), "STAMMTISCH_LOG_LEVEL": "debug"}
        with Replica(folder, redis.url, **settings) as replica, WorkerProcess(folder, redis.url, **settings) as worker:
            yield Api(replica.url), club, chat
    logs = replica.log + worker.log
    assert "A webhook failed, and is tried again: status 500." in logs
    assert not [secret for secret in (CLUB, CHAT, SECRET[6:], "hunter2") if secret in logs]


def has_heard_the_end(receiver, table):
    return any(event["type"] == "game_ended" for event in receiver.heard()[table.id])


def test_the_first_retry_comes_unprompted_and_before_any_later_one_would(deployment):
    api, club, _ = deployment
    club.answer = lambda *_: 500 if len(club.posts) == 1 else 200
    table = open_table(api, CLUB)
    wait_until(lambda: club.heard()[table.id])
    first, second = club.posts
    assert first.id == second.id and second.at - first.at < 5


def test_a_receiver_that_hangs_holds_up_no_bot_clock_or_other_app_and_a_live_worker_keeps_its_lease(deployment):
    api, club, chat = deployment
    club.answer, before = club.hang, len(club.posts)
    stuck = [open_table(api, CLUB, BOTS, KARNOEFFEL, options={"rounds_to_win": 1}) for _ in range(5)]
    wait_until(lambda: len(club.posts) - before == 5)
    slow = open_table(api, CHAT, [{"name": "Ada"}, *BOTS[1:]], KARNOEFFEL, turn_seconds=1)
    wait_until(lambda: has_heard_the_end(chat, slow), 14, "five clocks, before the hanging posts time out")
    assert chat.heard()[slow.id] == slow.events()
    assert {table.summary()["status"] for table in stuck} == {"finished"}
    assert len(club.posts) - before == 5
