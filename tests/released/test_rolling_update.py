"""A release and today's code side by side on one Redis, while the chaos crowd plays through both."""

import json
import signal
from contextlib import ExitStack

import pytest

from tests.chaos import checker
from tests.chaos.crowd import ROOMY_LIMITS, Crowd
from tests.failover.servers import Servers
from tests.released.releases import SECOND, THIRD, old_indexes, start_together
from tests.support.apps import CLUB, Receiver, open_table, with_webhook
from tests.support.client import KARNOEFFEL, Api, ok, refused
from tests.support.processes import Replica, WorkerProcess, wait_until
from tests.support.stored import cut_to

BOTS = {"ruleset": KARNOEFFEL, "seats": [{"bot": "steady"}] * 4, "options": {"rounds_to_win": 1}}
SOON = 20  # seconds: sooner than an old worker would put work off, or a patrol come round


@pytest.mark.parametrize(("commit", "store"), [(SECOND, "one server"), (THIRD, "a cluster")])
def test_nothing_is_lost_or_doubled(unpack, tmp_path, commit, store):
    release = unpack(commit)
    with ExitStack() as stack:
        servers, receiver = stack.enter_context(Servers(tmp_path)), stack.enter_context(Receiver())
        nodes = servers.cluster(False)[0] if store == "a cluster" else [servers.node()]
        url, settings = (
            servers.url(nodes),
            ROOMY_LIMITS | {"STAMMTISCH_APPS": json.dumps([with_webhook("club", CLUB, receiver)])},
        )
        old_web, old_worker, new_web = start_together(
            stack,
            Replica(tmp_path, url, "--no-worker", **settings, **release.variables),
            WorkerProcess(tmp_path, url, **settings, **release.variables),
            Replica(tmp_path, url, "--no-worker", **settings),
        )
        old, new, urls = release.api(old_web), Api(new_web.url), [old_web.url]
        crowd = stack.enter_context(Crowd(urls, tables=4, hosts=1, app_share=0.5, views=False))
        crowd.wait_for_moves()

        # The old worker meets a game that a new replica has written, in its queues, with a bot and a webhook due.
        old_worker.process.send_signal(signal.SIGSTOP)
        taken = open_table(old, CLUB, **BOTS).via(new)
        ok(taken.post("/messages", {"text": "Prost!"}, "host"), 201)
        assert refused(taken.via(old).get()) == (503, "store_unavailable")
        old_worker.process.send_signal(signal.SIGCONT)
        wait_until(lambda: taken.id in old_worker.log, what="the old worker to put it off")
        urls.append(new_web.url)

        [new_worker] = start_together(stack, WorkerProcess(tmp_path, url, **settings))
        wait_until(lambda: taken.summary()["status"] == "finished", SOON, "the work that was put off")
        crowd.wait_for_moves()

        assert old_worker.stop() == 0
        check_late_work(old, new, receiver)
        assert old_web.stop() == 0
        urls.remove(old_web.url)

        records = crowd.finish()
        for record in records:
            for viewer, streamed in record.streams.items():  # The release's streams lack the newer fields.
                for place, (event, logged) in enumerate(zip(streamed, record.logs.get(viewer, []), strict=False)):
                    streamed[place] = logged if cut_to(event, logged) == event else event
        assert checker.violations(records) == []
        assert crowd.tally["answers 503"]
        check_webhooks(crowd, records, new, receiver)
        wait_until(lambda: not old_indexes(*(node.client for node in nodes)), what="the old indexes to be empty")
        assert [line for each in (new_web, new_worker) for line in each.log_lines() if line["level"] == "error"] == []


def check_late_work(old, new, receiver):
    """What an old replica adds when only new workers are left."""
    for key in (None, CLUB):  # The second release writes these in two formats.
        bots = open_table(old, key, **BOTS).via(new)
        clock = open_table(old, key, [{"name": "Ada"}] * 3, turn_seconds=1).via(new)
        waiting = open_table(old, key, [{}] * 3, public=True)
        wait_until(lambda table=bots: table.summary()["status"] == "finished", SOON, "late bots")
        wait_until(lambda table=clock: any(event["timed_out"] for event in table.events()), SOON, "a late clock")
        ok(clock.post("/end", who="host"))  # Or its log would go on growing while the webhooks are compared with it.
        wait_until(lambda id=waiting.id: id in new.get("/v1/games").text, SOON, "a late table in the lobby")
    of_app = open_table(old, CLUB)
    wait_until(lambda: receiver.heard()[of_app.id], SOON, "a late webhook")


def check_webhooks(crowd, records, new, receiver):
    """A batch that was on its way may come from both workers, but under one id."""

    def heard():
        events = {}
        for post in {post.id: post for post in receiver.taken}.values():
            events.setdefault(post.data["game_id"], []).extend(event["id"] for event in post.data["events"])
        return events

    ids = crowd.listed(CLUB)
    assert {record.id for record in records if record.opened_by_app and not record.deleted} <= set(ids)
    logs = {id: list(range(1, ok(new.get(f"/v1/games/{id}/view"))["last_event_id"] + 1)) for id in ids}
    wait_until(lambda: all(heard().get(id) == log for id, log in logs.items()), SOON, "each event, once and in order")
