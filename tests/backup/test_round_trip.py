"""What a game keeps on its way from a store that was stopped into another."""

import json
import threading
import time
from contextlib import closing
from uuid import uuid4

import pytest

from stammtisch.api.app import create_app
from stammtisch.games.backup.transfer import Transfer
from stammtisch.settings import Settings
from stammtisch.store import keys
from stammtisch.store.client.retries import StoreUnavailable
from tests.backup.moving import copies_in, everything, exported, imported, moved
from tests.games.formats import load
from tests.released.scenes import BENS_KEY
from tests.support.client import KARNOEFFEL, Api, first_legal, milliseconds, ok, refused, types
from tests.support.processes import RedisServer, wait_until
from tests.support.stored import keys_of, stored_game

ADA_AND_TWO_OPEN = [{"name": "Ada"}, {}, {}]


def ids(api, query=""):
    return [game["id"] for game in ok(api.get(f"/v1/games{query}"))["games"]]


def test_every_key_and_index_is_as_it_was(api, redis, target):
    api.create(seats=ADA_AND_TWO_OPEN, public=True)
    api.create(seats=ADA_AND_TWO_OPEN, public=True, turn_seconds=600, away_after=2)
    api.create(KARNOEFFEL, public=True, turn_seconds=600).step()
    api.create(seats=[{"bot": "random"}] * 3)
    api.create(turn_seconds=600).change(paused=True)
    ended = api.create(seats=[{"name": 'Zoë "🂡"'}, {"name": "Ben"}, {"name": "Cem"}])
    ok(ended.post("/messages", {"text": "Prost \\ 🍺"}, 0, key="toast"), 201)
    ok(ended.post("/end", who="host"))
    assert moved(exported(redis.url), target.url) == {"SOUND": 6}
    kinds = {key.split(b":", 2)[2] for key in everything(redis.client)}
    assert kinds >= {b"lobby:4", b"watchable:4", b"due:attended:4", b"due:unattended:4"}
    assert everything(target.client) == everything(redis.client)


@pytest.mark.parametrize("as_moved", [True, False])
@pytest.mark.parametrize("name", ["4/king_and_peasant-gone", "3/king_and_peasant-dropping-in"])
def test_those_who_have_gone_come_along(api, redis, clock, target, restored, name, as_moved):
    table = load(name, api, redis, clock)
    before = [ok(table.get(path)) for path in ("/standings", "/record", "/events?lang=en&limit=200")]
    assert imported(exported(redis.url), target.url, as_moved) == {"SOUND": 1}
    table = table.via(restored)
    assert stored_game(target, table)["format"] == keys.FORMAT
    assert [ok(table.get(path)) for path in ("/standings", "/record")] == before[:2]
    assert ok(table.get("/events?lang=en&limit=200"))["events"] == before[2]["events"]
    assert ok(restored.post("/v1/me/key", {"key": BENS_KEY + "2"}, token=BENS_KEY))
    ok(table.post("/seats", {"name": "Ben", "token": BENS_KEY + "2"}, "host"), 201)
    assert table.summary()["seats"][1]["player"] == 1


def test_a_game_that_has_lost_its_past_stays_damaged(api, redis, clock, target, restored):
    table = load("4/king_and_peasant-gone", api, redis, clock)
    redis.client.hset(keys_of(table)[0], "past", "{}")
    assert moved(exported(redis.url), target.url) == {"DAMAGED": 1}
    assert refused(table.via(restored).get("/standings")) == (409, "game_damaged")


def test_tokens_repeats_lists_and_bots_work_on(api, redis, target, restored, make_service):
    body, key = {"ruleset": KARNOEFFEL, "seats": [{"name": "Ada"}, {}, {}, {}], "public": True}, str(uuid4())
    created = ok(api.post("/v1/games", body, key=key), 201)
    table, bots = api.create(public=True), api.create(seats=[{"bot": "random"}] * 3, options={"rounds": 1})
    view = table.view_on_turn()
    reply = ok(table.move(view["you"], first_legal(view), key="once"))
    moved(exported(redis.url), target.url)

    table = table.via(restored)
    repeat = table.move(view["you"], first_legal(view), key="once")
    assert (ok(repeat), repeat.headers["Idempotent-Replayed"]) == (reply, "true")
    assert ok(restored.post("/v1/games", body, key=key), 201) == created
    assert (ids(restored), ids(restored, "?status=playing")) == ([created["id"]], [table.id])
    assert table.step()["version"] == reply["version"] + 1
    make_service(redis_url=target.url).worker().catch_up()
    assert bots.via(restored).summary()["status"] == "finished"


def test_a_game_that_is_there_is_left_alone(api, redis):
    table = api.create(seats=ADA_AND_TWO_OPEN, public=True)
    content = exported(redis.url)
    table.join("Ben"), table.join("Cem")
    before = everything(redis.client)
    assert moved(content, redis.url) == {"THERE_ALREADY": 1}
    assert everything(redis.client) == before


def test_what_an_expired_game_of_the_same_id_left_is_cleared(api, redis):
    table = api.create(seats=ADA_AND_TWO_OPEN, public=True)
    content, before = exported(redis.url), everything(redis.client)
    table.join("Ben"), table.join("Cem")
    ok(table.post("/messages", {"text": "Hello"}, 0, key="later"), 201)
    redis.client.delete(keys_of(table)[0])
    redis.client.pexpire(keys_of(table)[1], 900)
    assert moved(content, redis.url) == {"SOUND": 1}
    assert everything(redis.client) == before


def test_what_has_expired_in_the_file_is_not_revived(api, redis, target, restored):
    gone, old = api.create(public=True), api.create()
    ok(old.post("/end", who="host", key="done"))
    for key in (*keys_of(gone), keys_of(old)[2]):
        redis.client.pexpire(key, 1500)
    content = exported(redis.url)
    wait_until(lambda: not redis.client.exists(keys_of(old)[2]))
    assert moved(content, target.url) == {"EXPIRED": 1, "SOUND": 1}
    assert {key.decode() for key in target.client.keys("*")} == set(keys_of(old)[:2])
    assert old.via(restored).summary() == old.summary()


@pytest.mark.parametrize(("seconds_ago", "restarts"), [(20, False), (80, True), (5000, True)])
def test_a_clock_with_under_half_left_starts_afresh(api, clock, redis, target, make_service, seconds_ago, restarts):
    clock.advance(-seconds_ago)
    table = api.create(turn_seconds=100)
    before, began = table.view(0), time.time()
    moved(exported(redis.url), target.url)
    service = make_service(redis_url=target.url, clock=None)
    service.worker().catch_up()
    after = table.via(Api.of_app(create_app(service)))
    assert types(after.events(after_id=before["last_event_id"])) == ["clock_extended"] * restarts
    changed = {name for name, value in after.view(0).items() if value != before[name]}
    assert changed == ({"turn_deadline", "last_event_id"} if restarts else set())
    deadline = milliseconds(after.summary()["turn_deadline"])
    assert (deadline >= (began + 99) * 1000) == restarts
    assert target.client.zscore(keys.due(keys.shard_of(table.id), "attended"), table.id) == deadline
    assert target.client.pexpiretime(keys_of(table)[0]) == redis.client.pexpiretime(keys_of(table)[0])


def test_a_clock_stands_from_the_import_until_a_service_first_starts(api, redis, target, make_service):
    table = api.create(turn_seconds=2)
    moved(exported(redis.url), target.url)
    time.sleep(2.7)
    service = make_service(redis_url=target.url, clock=None)
    table, worker = table.via(Api.of_app(create_app(service))), service.worker()
    last = table.summary()["last_event_id"]
    service.take_moves()
    events = wait_until(lambda: worker.catch_up() or table.events(after_id=last))
    assert types(events) == ["clock_extended"]


def test_a_game_in_play_is_copied_as_of_one_moment(api, redis):
    table, seen = api.create(), set()
    talker = threading.Thread(
        target=lambda: [table.post("/messages", {"text": "Hi"}, n % 3, key=f"key {n}") for n in range(150)]
    )
    first = table.summary()["last_event_id"]
    talker.start()
    while talker.is_alive():
        (copy,) = copies_in(exported(redis.url))
        assert json.loads(copy.fields[b"state"])["last_event_id"] == len(copy.log) == first + len(copy.used_keys)
        seen.add(len(copy.log))
    assert len(seen) > 2


DAMAGE = {
    "no state": lambda client, game, log: client.delete(game),
    "no log": lambda client, game, log: client.delete(log),
    "a state that is not text": lambda client, game, log: client.hset(game, "state", b'{"\xff\x00\n\xed\xa0\x80'),
    "an unreadable event": lambda client, game, log: client.lset(log, 0, b"\xfe"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_is_named_and_carried_as_it_is(api, redis, target, restored, caplog, damage):
    sound, table = api.create(), api.create()
    DAMAGE[damage](redis.client, *keys_of(table)[:2])
    assert moved(exported(redis.url), target.url) == {"SOUND": 1, "DAMAGED": 1}
    assert table.id in caplog.text and sound.id not in caplog.text
    if damage != "an unreadable event":  # A game that cannot be opened comes back in no index.
        redis.client.zrem(keys.unfinished(keys.shard_of(table.id)), table.id)
    assert everything(target.client) == everything(redis.client)
    assert refused(table.via(restored).get("/events")) == (409, "game_damaged")


def test_a_key_of_the_wrong_type_does_not_stop_an_export(api, redis, target, restored):
    table = api.create()
    redis.client.set(keys_of(table)[1], "not a list")
    assert moved(exported(redis.url), target.url) == {"DAMAGED": 1}
    assert refused(table.via(restored).get()) == (409, "game_damaged")


def test_a_broken_index_in_the_target_leaves_no_half_game(api, redis, target):
    table = api.create()
    index = keys.watchable(keys.shard_of(table.id))
    target.client.set(index, "not an index")
    with pytest.raises(StoreUnavailable, match="WRONGTYPE"):
        moved(exported(redis.url), target.url)
    assert target.client.keys() == [index.encode()]


def test_an_export_across_a_restart_of_redis_is_not_passed_off_as_whole(make_api, tmp_path):
    with RedisServer(tmp_path, durable=True) as server, closing(Transfer(Settings(redis_url=server.url))) as transfer:
        for _ in range(2):
            make_api(redis_url=server.url).create()
        lines = transfer.export()
        next(lines), next(lines)
        server.kill()
        server.start()
        with pytest.raises(StoreUnavailable, match="restarted"):
            list(lines)
