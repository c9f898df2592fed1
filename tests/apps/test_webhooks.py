"""Deliveries to a real receiver, on the test's clock."""

import base64
import json
import threading
import time
from collections import Counter
from itertools import pairwise

import pytest
from standardwebhooks.webhooks import WebhookVerificationError

from stammtisch.api.app import create_app
from stammtisch.apps.webhooks import batches, sender
from stammtisch.apps.webhooks import receiver as posting
from stammtisch.apps.wiring import Apps
from stammtisch.settings import DAY
from stammtisch.store import keys
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.webhooks import OwedWebhooks
from tests.support import contract
from tests.support.apps import (
    CHAT,
    CLUB,
    CLUB_NEW,
    SECRET,
    apps,
    failing,
    metric,
    open_table,
    queues,
    with_webhook,
    working,
)
from tests.support.client import KARNOEFFEL, Api, ok
from tests.support.processes import wait_until
from tests.support.stored import editing


@pytest.fixture
def service(make_service, receiver):
    return make_service(apps=apps(with_webhook("club", CLUB, receiver), {"name": "chat", "key": CHAT}))


def test_a_whole_game_arrives_once_in_order_signed_and_as_a_spectator_sees_it(api, receiver, deliver, redis):
    table = open_table(api, CLUB, options={"rounds": 2}, ref="room")
    open_table(api, CHAT), api.create()
    table.play_until(lambda view: view["version"] % 40 == 0 and deliver())
    ok(table.post("/rematch", who=0), 201)
    ok(table.post("/messages", {"text": "Gute Nacht"}, 0), 201)
    deliver()
    heard = receiver.heard()
    assert heard.keys() == {table.id, table.summary()["next_game_id"]}
    assert heard[table.id] == table.events() != table.events(0)
    for post in receiver.posts:
        body = post.verify()
        contract.current().validator("Webhook").validate(body)
        assert (body["type"], body["timestamp"]) == ("game.events", body["data"]["events"][-1]["at"])
        assert (body["data"]["ref"], body["data"]["seats"][2]) == ("room", {"seat": 2, "ref": "cem"})
        assert (post.path, post.headers["Content-Type"]) == ("/hook", "application/json")
    assert len({post.id for post in receiver.posts}) == len(receiver.posts)
    assert receiver.connections <= 2
    assert queues(redis) == []


def test_batches_are_bounded_in_events_and_in_bytes(api, receiver, deliver):
    table = open_table(api, CLUB, [{"name": "🂡" * 60, "ref": "🂡" * 128}] * 12, ref="🂡" * 128)
    for number in range(30):
        ok(table.post("/messages", {"text": "🍺" * 500}, number % 12), 201)
    other = open_table(api, CLUB)
    other.play_until(lambda view: view["version"] > 60)
    deliver()
    assert receiver.heard() == {table.id: table.events(), other.id: other.events()}
    assert 17_000 < max(len(post.body) for post in receiver.posts) <= batches.LARGEST_BODY
    assert 15 < max(len(post.data["events"]) for post in receiver.posts) <= batches.MOST_EVENTS


def test_each_of_an_apps_secrets_signs_and_the_urls_password_is_sent(make_service, receiver):
    new = "whsec_" + base64.b64encode(b"the next secret, 24 long").decode()
    receiver.url = receiver.url.replace("//", "//bot:p%40ss€@") + "?team=7"
    entries = with_webhook("club", CLUB, receiver), {"name": "club", "key": CLUB_NEW, "webhook_secret": new}
    service = make_service(apps=apps(*entries))
    open_table(Api.of_app(create_app(service)), CLUB_NEW)
    Apps(service).webhook_senders()[0].catch_up()
    [post] = receiver.posts
    assert post.verify(SECRET) == post.verify(new)
    with pytest.raises(WebhookVerificationError):
        post.verify("whsec_b3RoZXI=")
    assert (post.path, base64.b64decode(post.headers["Authorization"][6:])) == ("/hook?team=7", "bot:p@ss€".encode())


@pytest.mark.parametrize("answer", [*map(failing, (500, 410, 429, 302, 307)), lambda *_: None])
def test_a_retry_is_the_same_batch_even_from_another_process(api, service, receiver, deliver, clock, answer):
    table = open_table(api, CLUB)
    receiver.answer = answer
    deliver()
    ok(table.delete("/seats/0", 0))
    deliver()
    assert len(receiver.posts) == 2
    receiver.answer = working
    clock.advance(5)
    Apps(service).webhook_senders()[0].catch_up()
    *same, later = receiver.posts
    assert len(same) == 3 and len({(post.path, post.id, post.body) for post in same}) == 1
    assert int(same[2].headers["webhook-timestamp"]) == int(same[0].headers["webhook-timestamp"]) + 5
    assert [post.data["seats"][0]["ref"] for post in (same[2], later)] == ["ada", None]
    assert later.id != same[0].id and receiver.heard()[table.id] == table.events()


def test_retries_back_off_to_ten_minutes_and_never_end_while_the_game_is_stored(api, receiver, deliver, clock, redis):
    table, began = open_table(api, CLUB), clock.now
    given_up = metric(api, 'stammtisch_webhook_given_up_total{app="club"}')
    receiver.answer, again = failing(), keys.webhooks(keys.shard_of(table.id), "club")[2]
    deliver()
    assert metric(api, 'stammtisch_webhook_lag_seconds{app="club"}') == 0
    for _ in range(14):
        clock.now = int(redis.client.zscore(again, table.id))
        assert metric(api, "stammtisch_webhook_lag_seconds") == (clock.now - began) / 1000
        deliver()
    times = [int(post.headers["webhook-timestamp"]) for post in receiver.posts]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert gaps == [0, 5, 5, 10, 20, 40, 80, 160, 320, *[600] * 6]
    for _ in range(20):
        clock.advance(DAY)
        deliver()
    receiver.answer = working
    clock.advance(600)
    deliver()
    assert receiver.taken[0].id == receiver.posts[0].id and receiver.heard()[table.id] == table.events()
    assert metric(api, 'stammtisch_webhook_given_up_total{app="club"}') == given_up
    assert (queues(redis), metric(api, "stammtisch_webhook_lag_seconds")) == ([], 0)


def test_a_receiver_that_is_down_is_probed_for_all_its_games_and_gets_all_when_it_is_back(
    api, receiver, deliver, clock
):
    tables = [open_table(api, CLUB) for _ in range(100)]
    receiver.answer = failing(503)
    for _ in range(10):
        deliver()
        clock.advance(1)
    assert len(receiver.posts) < 45
    for _ in range(60):
        deliver()
        clock.advance(10)
    before = len(receiver.posts)
    for _ in range(60):
        deliver()
        clock.advance(10)
    assert 20 <= len(receiver.posts) - before <= 60  # a probe of each kind, and a first retry, every 30 s
    receiver.answer = working
    for seconds in (30, 4):
        clock.advance(seconds)
        deliver()
    assert receiver.heard() == {table.id: table.events() for table in tables}


def test_after_an_outage_one_success_brings_an_apps_only_other_game(api, receiver, deliver, clock):
    waiting, receiver.answer = open_table(api, CLUB), failing(502)
    for _ in range(20):
        clock.advance(600)
        deliver()
    receiver.answer = working
    new = open_table(api, CLUB)
    deliver()
    clock.advance(4)
    deliver()
    assert receiver.heard() == {table.id: table.events() for table in (waiting, new)}


def test_other_games_successes_do_not_undo_the_backoff_of_those_that_are_always_refused(api, receiver, deliver, clock):
    receiver.answer = lambda post, _: 500 if post.data["ref"] else 200
    for _ in range(4):
        open_table(api, CLUB, ref="poison")
    for _ in range(100):
        clock.advance(60)
        deliver()
    before = len(receiver.posts)
    for _ in range(50):
        open_table(api, CLUB)
        for _ in range(2):
            clock.advance(5)
            deliver()
    assert 4 <= sum(bool(post.data["ref"]) for post in receiver.posts[before:]) <= 8


def test_games_that_the_receiver_always_refuses_hold_up_no_other(api, receiver, deliver, clock):
    receiver.answer = lambda post, _: 500 if post.data["ref"] else 200
    sound = open_table(api, CLUB)
    for _ in range(20):
        open_table(api, CLUB, ref="poison")
        deliver()
        sound.step()
        deliver()
    for _ in range(10):
        clock.advance(20)
        deliver()
        sound.step()
        deliver()
        assert receiver.heard() == {sound.id: sound.events()}


def test_a_worker_that_dies_after_the_receipt_causes_a_repeat_and_no_gap(api, receiver, deliver, clock, monkeypatch):
    def die(*_):
        raise StoreUnavailable("killed")

    table = open_table(api, CLUB)
    with monkeypatch.context() as patch:
        patch.setattr(OwedWebhooks, "finish", die)
        deliver()
    table.step()
    deliver()
    assert len(receiver.posts) == 1
    clock.advance(sender.LEASE_MS / 1000)
    deliver()
    assert [post.id == receiver.posts[0].id for post in receiver.posts] == [True, True, False]
    assert receiver.heard()[table.id][3:] == table.events()


def test_a_worker_whose_lease_has_run_out_cannot_move_the_cursor_back(api, service, receiver, deliver, clock):
    table, others_done = open_table(api, CLUB), threading.Event()
    receiver.answer = lambda *_: 200 if len(receiver.posts) > 1 else others_done.wait(30) and 200
    slow = threading.Thread(target=Apps(service).webhook_senders()[0].catch_up)
    slow.start()
    wait_until(lambda: receiver.posts)
    clock.advance(5)
    table.step()
    deliver()
    table.step()
    others_done.set()
    slow.join()
    deliver()
    counts = Counter(event["id"] for event in receiver.heard()[table.id])
    assert counts == {event["id"]: 2 if event["id"] <= 3 else 1 for event in table.events()}


def test_an_event_during_a_delivery_follows_it(api, receiver, deliver):
    table = open_table(api, CLUB)
    receiver.answer = lambda *_: 200 if len(receiver.posts) > 1 else table.step() and 200
    deliver()
    assert len(receiver.posts) == 2 and receiver.heard()[table.id] == table.events()


def test_a_game_that_cannot_be_read_waits(api, receiver, deliver, redis, clock):
    newer, sound = (open_table(api, CLUB, 4, KARNOEFFEL) for _ in range(2))
    with editing(redis, newer) as game:
        game["format"] = 99
    deliver()
    assert receiver.heard().keys() == {sound.id}
    with editing(redis, newer) as game:
        game["format"] = 3
    clock.advance(60)
    deliver()
    assert (receiver.heard().keys(), queues(redis)) == ({sound.id, newer.id}, [])


def test_a_login_without_a_password_is_sent_with_its_colon(receiver):
    assert posting.Receiver(receiver.url.replace("//", "//token@"), [], 1).post("msg_1", b"{}", 0) is None
    assert base64.b64decode(receiver.posts[0].headers["Authorization"][6:]) == b"token:"


def test_an_app_gets_only_the_types_of_event_that_it_lists(make_service, receiver, redis):
    wanted = ["round_ended", "game_ended"]
    service = make_service(apps=apps(with_webhook("club", CLUB, receiver, webhook_events=wanted)))
    table = open_table(Api.of_app(create_app(service)), CLUB, options={"rounds": 2})
    table.play_until()
    expected = [event for event in table.events() if event["type"] in wanted]
    table.delete(who="app")
    Apps(service).webhook_senders()[0].catch_up()
    assert receiver.heard() == {table.id: expected} and len(expected) == 3
    assert all(post.data["events"] for post in receiver.posts)
    assert (queues(redis), redis.client.keys("*:game:*")) == ([], [])


@pytest.mark.parametrize("entries", [[], [{"name": "club", "key": CLUB}]], ids=["no app", "no URL"])
def test_a_start_whose_settings_lack_the_webhook_loses_no_event_and_says_so(
    api, make_api, receiver, deliver, caplog, entries
):
    table = open_table(api, CLUB, options={"rounds": 1})
    deliver()
    table.via(make_api(apps=apps(*entries))).play_until()
    assert caplog.text.count("STAMMTISCH_APPS lacks the app of a game") == 1
    deliver()
    assert receiver.heard()[table.id] == table.events()


@pytest.mark.parametrize("entries", [[], [{"name": "club", "key": CLUB}]], ids=["no app", "no URL"])
def test_so_does_the_rematch_that_such_a_start_opens(api, make_api, receiver, deliver, entries):
    table = open_table(api, CLUB)
    ok(table.post("/end", who="app"))
    rematch = table.via(make_api(apps=apps(*entries))).rematch(0)
    deliver()
    assert receiver.heard()[rematch.id] == rematch.events()


def trickle(start):
    def answer(_, handler):
        handler.wfile.write(start)
        for _ in range(600):
            handler.wfile.write(b"x")
            time.sleep(0.1)

    return answer


@pytest.mark.parametrize(
    ("start", "posts"),
    [(b"HTTP/1.1 2", 2), (b"HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n", 1)],
    ids=["head", "body"],
)
def test_a_reply_that_trickles_is_cut_off_and_only_its_status_counts(api, service, receiver, monkeypatch, start, posts):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.5)
    monkeypatch.setattr(sender, "TICK_SECONDS", 0.1)
    open_table(api, CLUB)
    receiver.answer = trickle(start)
    sending = threading.Thread(target=Apps(service).webhook_senders()[0].catch_up)
    sending.start()
    sending.join(30)
    assert (sending.is_alive(), len(receiver.posts)) == (False, posts)


def test_with_a_language_the_events_are_narrated_as_for_a_spectator(make_service, receiver, caplog):
    service = make_service(apps=apps(with_webhook("club", CLUB, receiver, webhook_lang="de")))
    table = open_table(Api.of_app(create_app(service)), CLUB)
    table.step()
    ok(table.patch("/seats/0", {"name": "Adele"}, 0))
    Apps(service).webhook_senders()[0].catch_up()
    assert receiver.heard()[table.id] == ok(table.get("/events?lang=de"))["events"]
    assert all(event["narration"] for event in receiver.heard()[table.id]) and "webhook_lang" not in caplog.text
    Apps(make_service(apps=apps(with_webhook("club", CLUB, receiver, webhook_lang="tlh")))).webhook_senders()
    assert "webhook_lang is none of" in caplog.text


def test_a_url_that_is_set_later_gets_a_game_from_its_start(api, make_api, receiver, deliver):
    table = open_table(make_api(apps=apps({"name": "club", "key": CLUB})), CLUB)
    table.step()
    deliver()
    assert receiver.posts == []
    table.via(api).step()
    deliver()
    assert receiver.heard()[table.id] == table.events()


def test_the_document_describes_what_is_posted(api, receiver, deliver):
    open_table(api, CLUB)
    deliver()
    [post] = receiver.posts
    operation = ok(api.get("/openapi.json"))["webhooks"][json.loads(post.body)["type"]]["post"]
    assert {header["name"] for header in operation["parameters"]} == {h for h in post.headers if "webhook" in h}
    schema = operation["requestBody"]["content"][post.headers["Content-Type"]]["schema"]
    contract.current().validator(schema["$ref"]).validate(post.verify())
