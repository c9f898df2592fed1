"""The corners of taking over what a release has left. tests/released runs the releases themselves."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from stammtisch.apps.wiring import Apps
from stammtisch.games.migrations import old_logs, old_players, upgrade
from stammtisch.games.storage.formats import NEWEST
from stammtisch.store import keys, old_indexes
from stammtisch.table.access import Caller
from tests.backup.moving import copies_in, exported
from tests.games.formats import load
from tests.support.apps import ADMIN, CLUB, ENTRIES, apps, open_table, with_webhook
from tests.support.client import KARNOEFFEL, ok, refused, types
from tests.support.processes import wait_until
from tests.support.stored import age, editing, expire, keys_of, stored_game, unchanged

BOTS = [{"bot": "random"}] * 4
DAY = 86_400


def left_by_a_release(redis, table):
    """Returns the old queue that it is in."""
    shard = keys.shard_of(table.id)
    with editing(redis, table) as game:
        game["format"] = 2
    for index in keys.indexes(shard):
        redis.client.zrem(index, table.id)
    redis.client.zadd(queue := f"st:{{{shard}}}:due:unattended:2", {table.id: 0})
    return queue


def test_every_game_is_stored_with_the_newest_format_and_one_without_any_is_damaged(api, redis):
    table = api.create()
    with editing(redis, table) as game:
        assert game.pop("format") == NEWEST
    assert refused(table.get()) == (409, "game_damaged")


def test_an_upgrade_changes_nothing_that_a_caller_sees_nor_when_the_game_expires(api, service, redis, clock):
    table = api.create(KARNOEFFEL, turn_seconds=600)
    table.step()
    left_by_a_release(redis, table)
    clock.advance(100)
    before = table.view(0), table.events(0)
    service.upgrade.take_over()
    assert (stored_game(redis, table)["format"], table.view(0), table.events(0)) == (NEWEST, *before)
    assert redis.client.ttl(keys_of(table)[0]) == pytest.approx(30 * DAY - 100, abs=30)


def test_the_entry_of_a_game_that_has_expired_is_dropped(api, service, redis):
    table = api.create(KARNOEFFEL, BOTS)
    left_by_a_release(redis, table)
    expire(redis, table)
    service.upgrade.take_over()
    assert redis.client.keys("*:due:*") == []


def test_a_damaged_game_holds_up_no_other_and_plays_on_once_it_is_repaired(api, service, redis, worker):
    damaged, sound = (api.create(KARNOEFFEL, BOTS, options={"rounds_to_win": 1}) for _ in range(2))
    for table in (damaged, sound):
        left_by_a_release(redis, table)
    state = stored_game(redis, damaged)
    redis.client.hset(keys_of(damaged)[0], "state", "{")
    with unchanged(redis, damaged):
        service.upgrade.take_over()
        worker.catch_up()
    assert sound.summary()["status"] == "finished"
    redis.client.hset(keys_of(damaged)[0], "state", json.dumps(state))
    service.upgrade.take_over()
    worker.catch_up()
    assert damaged.summary()["status"] == "finished"


def test_a_game_whose_upgrade_fails_is_named_and_holds_up_no_other(api, service, redis, caplog, monkeypatch):
    broken, sound = (api.create(KARNOEFFEL, BOTS) for _ in range(2))
    queue, _ = (left_by_a_release(redis, table) for table in (broken, sound))
    redis.client.zadd(queue, {broken.id: -1})
    commit = upgrade.commit_for
    monkeypatch.setattr(upgrade, "commit_for", lambda game, *rest: 1 / (game.id != broken.id) and commit(game, *rest))
    service.upgrade.take_over()
    assert [record.facts["game"] for record in caplog.records if record.levelname == "ERROR"] == [broken.id]
    assert (redis.client.zscore(queue, broken.id), stored_game(redis, sound)["format"]) == (-1, NEWEST)


def test_an_entry_that_an_old_replica_adds_later_is_found(api, service, redis, monkeypatch):
    monkeypatch.setattr(upgrade, "PATROL_SECONDS", 0.005)
    first, later = (api.create(KARNOEFFEL, BOTS) for _ in range(2))
    left_by_a_release(redis, first)
    patrol = threading.Thread(target=service.upgrade.keep_taking_over, daemon=True)
    patrol.start()
    try:
        wait_until(lambda: stored_game(redis, first)["format"] == NEWEST)
        left_by_a_release(redis, later)
        wait_until(lambda: stored_game(redis, later)["format"] == NEWEST)
    finally:
        service.close()
        patrol.join()


def test_an_old_webhook_waits_for_a_worker_that_knows_its_app(make_api, make_service, redis, receiver):
    table = open_table(make_api(apps=apps({"name": "club", "key": CLUB})), CLUB, BOTS, KARNOEFFEL)
    left_by_a_release(redis, table)
    redis.client.zadd(old_indexes.webhooks(keys.shard_of(table.id), "club")[0], {table.id: 0})
    make_service().upgrade.take_over()
    assert stored_game(redis, table)["format"] == NEWEST
    service = make_service(apps=apps(with_webhook("club", CLUB, receiver)))
    service.upgrade.take_over()
    Apps(service).webhook_senders()[0].catch_up()
    assert receiver.heard() == {table.id: table.events()}


def test_the_scan_lists_a_game_for_a_new_admin_although_a_move_comes_between(api, make_api, make_service):
    table, service = api.create(), make_service(apps=apps(*ENTRIES))
    listed = service.repository.app_indexes.listed
    service.repository.app_indexes.listed = lambda game: table.step() and listed(game)
    service.upgrade.scan()
    games = ok(make_api(apps=apps(*ENTRIES)).get("/v1/app/games?all=true", token=ADMIN))["games"]
    assert [(game["id"], game["version"]) for game in games] == [(table.id, 2)]


def test_the_scan_mends_an_expiry_that_an_old_worker_has_put_off(make_api, make_service, redis, clock, receiver):
    """That worker takes the days for which a game lingers to be part of its life."""
    club = apps(with_webhook("club", CLUB, receiver))
    service, table = make_service(apps=club), open_table(make_api(apps=club), CLUB)
    redis.client.zadd(keys.app_lists(keys.shard_of(table.id))[2], {table.id: clock.now + 33 * DAY * 1000})
    age(redis, table, 30 * DAY + 1)
    clock.advance(30 * DAY + 1)
    service.upgrade.scan()
    service.lists.sweep()
    Apps(service).webhook_senders()[0].catch_up()
    assert types(receiver.heard()[table.id])[-1] == "game_deleted"


def test_the_scan_tells_an_app_that_has_gained_a_webhook_nothing_of_its_idle_games(
    make_api, make_service, redis, receiver
):
    table = open_table(make_api(apps=apps({"name": "club", "key": CLUB})), CLUB)
    redis.client.delete(left_by_a_release(redis, table))
    service = make_service(apps=apps(with_webhook("club", CLUB, receiver)))
    service.upgrade.scan()
    Apps(service).webhook_senders()[0].catch_up()
    assert (stored_game(redis, table)["format"], receiver.taken) == (NEWEST, [])


@pytest.mark.parametrize("queue", ["", ":3"])
def test_a_deleted_game_stays_deleted_and_owes_its_last_webhook(make_api, make_service, redis, clock, receiver, queue):
    club = apps(with_webhook("club", CLUB, receiver))
    service, table = make_service(apps=club), open_table(make_api(apps=club), CLUB, [{}] * 3, public=True)
    assert table.delete(who="host").ok
    with editing(redis, table) as game:
        game["format"] = 3
    for name in map(bytes.decode, redis.client.keys("*:webhooks:*")):
        redis.client.rename(name, name.replace(f":{keys.of_app('club')}:{NEWEST}", f":{keys.of_app('club')}{queue}"))
    assert [copy.owed_since for copy in copies_in(exported(redis.url))] == [clock.now]
    service.upgrade.take_over()
    assert redis.client.keys("*:lobby:*") + redis.client.keys("*:due:*") + redis.client.keys("*:lists") == []
    Apps(service).webhook_senders()[0].catch_up()
    assert (types(receiver.heard()[table.id]), redis.client.keys("*:game:*")) == (["game_created", "game_deleted"], [])


def test_readers_of_a_long_old_log_go_through_it_once_between_them(api, service, redis, clock, monkeypatch):
    table, follow, followed = load("3/king_and_peasant-dropping-in", api, redis, clock), old_players.follow, []
    standings, length = ok(table.get("/standings")), table.summary()["last_event_id"]
    monkeypatch.setattr(old_logs, "STRETCH", 30)
    monkeypatch.setattr(old_players, "follow", lambda then, log: followed.append(len(log)) or follow(then, log))
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(service.reader.standings, [table.id] * 8, [Caller.of(None, "")] * 8))
    assert answers == [standings] * 8
    assert sorted(followed) == [length % 30] * 8 + [30] * (length // 30)
