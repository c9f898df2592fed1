"""A game that is deleted or expires tells its app, after all that it still owes."""

import json

import pytest

from stammtisch.api.app import create_app
from stammtisch.settings import DAY
from tests.backup.moving import stammtisch
from tests.support import contract
from tests.support.apps import CHAT, CLUB, apps, failing, metric, open_table, with_webhook, working
from tests.support.client import KARNOEFFEL, Api, ok, refused, types
from tests.support.stored import age, editing, keys_of, stored_game

NOT_FOUND = (404, "game_not_found")
GIVEN_UP = 'stammtisch_webhook_given_up_total{app="club"}'


@pytest.fixture
def service(make_service, receiver):
    return make_service(
        apps=apps(with_webhook("club", CLUB, receiver, webhook_lang="en"), {"name": "chat", "key": CHAT})
    )


@pytest.fixture
def wait(redis, clock):
    def pass_time(table, seconds):
        clock.advance(seconds)
        age(redis, table, seconds)

    return pass_time


def left_in(redis):
    return [key for key in redis.client.keys("*") if b":limit:" not in key]


def told(table):
    return ok(table.get("/events?lang=en"))["events"]


@pytest.mark.parametrize("reason", ["deleted", "expired"])
def test_it_is_gone_at_once_for_all_but_its_webhook_and_then_leaves_nothing(
    api, service, redis, receiver, deliver, wait, reason
):
    table = open_table(api, CLUB, public=True, turn_seconds=60, ref="room")
    deliver()
    table.step(), ok(table.patch("/seats/0", {"name": "Adele"}, 0, key="renamed"))
    events, view = told(table), table.view_on_turn()
    if reason == "deleted":
        assert table.delete(who="host").status_code == 204
    else:
        wait(table, 30 * DAY + 2)
    for reply in (table.get(), table.get("/events"), table.move(view["you"], "pass"), table.delete(who="app")):
        assert refused(reply) == NOT_FOUND
    assert ok(api.get("/v1/app/games", token=CLUB))["games"] == ok(api.get("/v1/games?status=playing"))["games"] == []

    wait(table, 1)
    service.lists.sweep()
    deliver()
    *earlier, last = receiver.heard()[table.id]
    assert earlier == events
    assert (last["id"], last["type"], last["data"]) == (len(events) + 1, "game_deleted", {"reason": reason})
    assert (last["turn"], last["turn_deadline"], last["version"]) == (None, None, view["version"])
    assert last["narration"] == {"deleted": "The game is deleted.", "expired": "The game has expired."}[reason]
    body = json.loads(receiver.posts[-1].body)
    contract.current().validator("Webhook").validate(body)
    assert (body["data"]["ref"], body["data"]["seats"][1]["ref"]) == ("room", "ben")
    assert left_in(redis) == []


def test_a_game_does_not_expire_a_moment_early_and_a_move_puts_that_off(api, service, receiver, deliver, wait):
    table = open_table(api, CLUB)
    for _ in range(2):
        wait(table, 30 * DAY - 60)
        service.lists.sweep()
        table.step()
    deliver()
    assert receiver.heard()[table.id] == told(table)


def test_a_shorter_keep_time_is_swept_in_time(api, make_service, service, receiver, deliver, wait):
    table = open_table(api, CLUB)
    table.via(Api.of_app(create_app(make_service(apps=service.settings.apps, keep_playing_seconds=60)))).step()
    wait(table, 61)
    service.lists.sweep()
    deliver()
    assert types(receiver.heard()[table.id])[-1] == "game_deleted"


def test_a_worker_that_meets_the_expired_game_first_sends_the_same_one_event(api, service, receiver, deliver, wait):
    table = open_table(api, CLUB, turn_seconds=60)
    events = told(table)
    wait(table, 30 * DAY)
    service.worker().catch_up()
    service.lists.sweep()
    deliver()
    assert types(receiver.heard()[table.id]) == [*types(events), "game_deleted"]


@pytest.mark.parametrize(("days", "arrives"), [(2.9, True), (3.1, False)])
def test_it_is_tried_for_three_days_and_then_given_up_aloud(api, redis, receiver, deliver, wait, caplog, days, arrives):
    table, receiver.answer, given_up = open_table(api, CLUB), failing(), metric(api, GIVEN_UP)
    table.delete(who="app")
    deliver()
    wait(table, round(days * DAY))
    receiver.answer = working
    deliver()
    assert types(receiver.heard()[table.id])[-1:] == ["game_deleted"] * arrives
    assert metric(api, GIVEN_UP) - given_up == ("left the store before" in caplog.text) == (not arrives)
    assert left_in(redis) == []


def test_a_full_store_can_delete_it_and_so_can_the_operator(api, redis, receiver, deliver):
    by_host, by_operator = open_table(api, CLUB), open_table(api, CLUB)
    redis.client.config_set("maxmemory", 1)
    try:
        assert by_host.delete(who="host").status_code == 204
        assert f"Deleted {by_operator.id}.\n" in stammtisch("delete", by_operator.id, store=redis.url)
        deliver()
    finally:
        redis.client.config_set("maxmemory", 0)
    assert [types(events)[-1] for events in receiver.heard().values()] == ["game_deleted"] * 2
    assert left_in(redis) == []


def test_the_operator_can_free_its_room_at_once_and_one_with_no_webhook_never_lingers(api, redis):
    lingering, live, quiet = open_table(api, CLUB), open_table(api, CLUB), open_table(api, CHAT)
    stammtisch("delete", lingering.id, quiet.id, store=redis.url)  # It knows no apps.
    assert [redis.client.exists(*keys_of(table)) for table in (lingering, quiet)] == [2, 0]
    stammtisch("delete", "--now", lingering.id, live.id, store=redis.url)
    assert redis.client.keys("*:game:*") == []


def test_its_key_opens_a_new_game_while_it_lingers(api):
    body = {"ruleset": KARNOEFFEL, "seats": [{}] * 4}
    first = ok(api.post("/v1/games", body, token=CLUB, key="room"), 201)
    api.delete(f"/v1/games/{first['id']}", token=CLUB)
    assert ok(api.post("/v1/games", body, token=CLUB, key="room"), 201)["id"] != first["id"]


def test_a_game_with_no_webhook_or_a_damaged_one_does_not_linger(api, redis):
    quiet, damaged = open_table(api, CHAT), open_table(api, CLUB)
    assert redis.client.ttl(keys_of(quiet)[0]) <= 30 * DAY
    redis.client.delete(keys_of(damaged)[1])
    quiet.delete(who="app"), damaged.delete(who="app")
    assert redis.client.keys("*:game:*") == []


def test_a_game_that_was_stored_in_format_2_and_never_touched_again_tells_of_its_expiry(
    api, service, redis, receiver, deliver, wait
):
    table = open_table(api, CLUB)
    deliver()
    with editing(redis, table) as game:
        game["format"] = 2
        del game["webhook"]
    redis.client.hdel(keys_of(table)[0], "webhook")
    age(redis, table, 3 * DAY)
    view, events = table.view(0), told(table)
    service.upgrade.scan()
    assert (stored_game(redis, table)["format"], table.view(0)) == (4, view)
    wait(table, 30 * DAY + 1)
    service.lists.sweep()
    deliver()
    assert types(receiver.heard()[table.id]) == [*types(events), "game_deleted"]


def test_an_old_game_that_is_deleted_while_the_settings_lack_its_app_keeps_its_events(
    api, make_api, redis, receiver, deliver, caplog
):
    table = open_table(api, CLUB)
    events = told(table)
    with editing(redis, table) as game:  # as format 2 has one of which nothing has been delivered
        game["format"] = 2
        del game["webhook"]
    redis.client.hdel(keys_of(table)[0], "webhook")
    assert table.via(make_api()).delete(who="host").status_code == 204
    assert "STAMMTISCH_APPS lacks the app of a game" in caplog.text
    deliver()
    assert types(receiver.heard()[table.id]) == [*types(events), "game_deleted"]


def test_the_scan_finds_an_expiry_that_an_old_workers_sweep_has_put_off(api, service, redis, receiver, deliver, wait):
    table = open_table(api, CLUB)
    wait(table, 30 * DAY + 1)
    (dates,) = redis.client.keys("*:lists:expiry")
    redis.client.zincrby(dates, 4 * DAY * 1000, table.id)  # It goes by the keys, which linger.
    service.lists.sweep(), deliver()
    assert "game_deleted" not in types(receiver.heard()[table.id])
    service.upgrade.scan()
    service.lists.sweep(), deliver()
    assert types(receiver.heard()[table.id])[-1] == "game_deleted"
