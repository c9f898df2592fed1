"""A damaged game hurts only itself."""

import json
import subprocess
import sys
import uuid
from contextlib import closing

import pytest
from prometheus_client import REGISTRY

from stammtisch.games.worker import RETRY_BROKEN_MS
from stammtisch.store import keys
from stammtisch.table import turns
from stammtisch.table.access import Caller
from tests.games.formats import load
from tests.released.scenes import BENS_KEY
from tests.support.client import KARNOEFFEL, first_legal, ok, refused
from tests.support.processes import environment
from tests.support.stored import editing, keys_of, wait_for_follower

DAMAGED = (409, "game_damaged")
ADA, BOT = {"name": "Ada"}, {"bot": "steady"}
STATE, LOG, KEYS = range(3)


def command(name, part, *args):
    return lambda redis, table: redis.client.execute_command(name, keys_of(table)[part], *args)


def cut_state(end):
    def cut(redis, table):
        key = keys_of(table)[STATE]
        redis.client.hset(key, "state", redis.client.hget(key, "state")[:end])

    return cut


def edit_game(**fields):
    def edit(redis, table):
        with editing(redis, table) as game:
            game.update(fields)

    return edit


def edit_state(**fields):
    def edit(redis, table):
        with editing(redis, table) as game:
            game["state"].update(fields)

    return edit


# What is done, and whether the state still shows who the host is.
DAMAGE = {
    "no log": (command("DEL", LOG), True),
    "a short log": (command("RPOP", LOG), True),
    "a long log": (command("RPUSH", LOG, '["passed",9,9]'), True),
    "a log of another type": (command("SET", LOG, "x"), True),
    "the state's end cut off": (cut_state(-9), True),
    "most of the state cut off": (cut_state(30), False),
    "a state that is not an object": (command("HSET", STATE, "state", "[1]"), False),
    "a state that is not text": (command("HSET", STATE, "state", b'{"id":"\xff"}'), False),
    "no state": (command("HDEL", STATE, "state"), False),
    "no stamp": (command("HDEL", STATE, "stamp"), True),
    "no game key": (command("DEL", STATE), False),
    "a game key of another type": (command("SET", STATE, "x"), False),
    "a hand missing": (edit_state(hands=[[], [], []]), True),
    "a card that is none": (edit_state(hands=[["1X"], [], [], []]), True),
    "a time that is none": (edit_game(expires_at=10**18), True),
    "another game's state": (edit_game(id="0" * 32), True),
    "no players": (edit_game(players=[]), True),
    "a turn off the table": (edit_state(turn=4), True),
}
every_damage = pytest.mark.parametrize("kind", DAMAGE)


def contents(redis, table):
    return [redis.client.dump(key) for key in keys_of(table)]


def traces(redis, table):
    indexes = keys.indexes(keys.shard_of(table.id))
    return redis.client.keys(f"*:game:{table.id}*") + [key for key in indexes if redis.client.zscore(key, table.id)]


def times_met():
    return REGISTRY.get_sample_value("stammtisch_damaged_games_total")


@every_damage
def test_every_route_names_the_damage_changes_nothing_and_logs_it_once(api, redis, caplog, kind):
    table = api.create(KARNOEFFEL)
    move = first_legal(table.view(0))
    DAMAGE[kind][0](redis, table)
    before, met = contents(redis, table), times_met()
    reads = ("", "/view", "/view?wait=9", "/hint", "/duel", "/events", "/events?wait=9", "/events/stream", "/record")
    reads += ("/standings", "/view/stream")
    answers = [
        *(table.get(path, 0) for path in reads),
        *(table.post(path, who="host") for path in ("/start", "/end", "/rematch", "/seats/0/token")),
        table.move(0, move, key="k"),
        table.post("/messages", {"text": "Hello?"}, 0),
        table.post("/seats", ADA, "host"),
        table.delete("/seats/0", 0),
        table.delete(who=0),
        table.delete(),
    ]
    assert {refused(answer) for answer in answers} == {DAMAGED}
    assert contents(redis, table) == before
    assert times_met() - met == len(answers)
    assert [(record.levelname, record.facts) for record in caplog.records] == [("ERROR", {"game": table.id})]


@every_damage
def test_the_lobby_goes_on_and_the_host_deletes_it_while_the_state_vouches(api, redis, kind):
    broken, sound = (api.create(KARNOEFFEL, [ADA, {}, {}, {}], public=True) for _ in range(2))
    damage, vouches = DAMAGE[kind]
    damage(redis, broken)
    assert [game["id"] for game in ok(api.get("/v1/games"))["games"]] == [sound.id]
    assert refused(api.delete(broken.path, token=sound.tokens["host"])) == DAMAGED
    assert broken.delete(who="host").status_code == (204 if vouches else 409)
    assert bool(traces(redis, broken)) != vouches


@every_damage
def test_a_worker_sets_it_aside_and_plays_on_once_it_is_restored(api, redis, worker, clock, service, caplog, kind):
    table = api.create(KARNOEFFEL, [BOT] * 4, options={"rounds_to_win": 1})
    backup, met = contents(redis, table), times_met()
    DAMAGE[kind][0](redis, table)
    for _ in range(4):
        worker.catch_up()
        clock.advance(RETRY_BROKEN_MS / 2000)
    assert (times_met() - met, len(caplog.records)) == (2, 1)
    assert service.worker_lags()["unattended"] == 0
    for key, dump in zip(keys_of(table)[:2], backup, strict=False):
        redis.client.restore(key, 0, dump, replace=True)
    worker.catch_up()
    assert table.summary()["end_reason"] == "completed"


def test_work_that_fails_in_any_other_way_is_logged_once_too(api, worker, clock, caplog, monkeypatch):
    table = api.create(KARNOEFFEL, [BOT] * 4)
    monkeypatch.setattr(turns, "move_for", lambda *_, **__: 1 / 0)
    for _ in range(3):
        worker.catch_up()
        clock.advance(RETRY_BROKEN_MS / 1000)
    assert [(record.facts["game"], record.exc_info[0]) for record in caplog.records] == [(table.id, ZeroDivisionError)]


@pytest.mark.parametrize("kind", ["no log", "a short log", "the state's end cut off", "a log of another type"])
@pytest.mark.parametrize("stream", ["of_events", "of_views"])
def test_an_open_stream_closes_and_does_not_spin(api, service, redis, kind, stream):
    table = api.create(KARNOEFFEL)
    with closing(getattr(service.streams, stream)(table.id, Caller.of(None, ""), 0)) as stream:
        batches = iter(stream)
        next(batches)
        wait_for_follower(redis, table)
        DAMAGE[kind][0](redis, table)
        redis.client.spublish(keys.game_channel(table.id), "")
        assert list(batches) == []


@pytest.mark.parametrize("entry", ['["pla', "7", '["round_ended",1,1]', '["played",1,99999999999999999999]', b"\xff"])
def test_an_unreadable_event_is_named_where_it_is_read_and_play_goes_on(api, redis, entry):
    table = api.create(KARNOEFFEL)
    table.play_until(lambda view: view["round"] == 2)
    redis.client.lset(keys_of(table)[LOG], 5, entry)
    assert {refused(table.get(path)) for path in ("/events", "/events/stream", "/view/stream?after_id=0")} == {DAMAGED}
    assert ok(table.get("/events?after_id=6"))["events"]
    table.step()


def test_the_record_names_an_unreadable_event(api, redis):
    table = api.create(KARNOEFFEL)
    redis.client.lset(keys_of(table)[LOG], 2, "[")
    assert refused(table.get("/record")) == DAMAGED


def another_past(redis, table):
    key = keys_of(table)[STATE]
    redis.client.hset(key, "past", redis.client.hget(key, "past").replace(b'"number":2', b'"number":9'))


LOST_PASTS = {
    "missing": command("HDEL", STATE, "past"),
    "cut off": command("HSET", STATE, "past", '{"gone":['),
    "emptied": command("HSET", STATE, "past", "{}"),
    "not text": command("HSET", STATE, "past", b"\xff"),
    "changed": another_past,
}
every_lost_past = pytest.mark.parametrize("kind", LOST_PASTS)


@every_lost_past
def test_a_lost_past_is_named_where_it_is_needed_and_play_goes_on(api, redis, clock, kind):
    table = load("4/king_and_peasant-gone", api, redis, clock)
    LOST_PASTS[kind](redis, table)
    before = contents(redis, table)
    answers = [
        *(table.get(path) for path in ("/standings", "/record")),
        table.post("/seats", {"name": "Ben", "token": BENS_KEY}, "host"),
        table.post("/seats/1/token", who="host"),
        table.post("/seats/0/token", {"name": "Gus"}, "host"),
        table.delete("/seats/0", 0),
        table.post("/end", who="host"),
    ]
    assert {refused(answer) for answer in answers} == {DAMAGED}
    assert contents(redis, table) == before
    assert ok(table.get("/events?lang=en"))["events"] and ok(table.api.get("/v1/me/games", token=BENS_KEY))
    ok(table.post("/messages", {"text": "Hello?"}, 0), 201)
    assert (table.delete(who="host").status_code, traces(redis, table)) == (204, [])


@every_lost_past
def test_an_old_games_events_need_its_past_too(api, redis, clock, service, kind):
    table = load("3/king_and_peasant-dropping-in", api, redis, clock)
    service.upgrade.scan()
    LOST_PASTS[kind](redis, table)
    reads = ("/events", "/events/stream", "/events?lang=en&after_id=30&limit=1")
    assert {refused(table.get(path)) for path in reads} == {DAMAGED}
    table.step()


def test_a_worker_that_needs_a_lost_past_stops_there_and_plays_on_once_it_is_back(api, redis, worker, clock, caplog):
    table = api.create(KARNOEFFEL, [ADA, BOT, BOT, {}], options={"rounds_to_win": 1})
    ok(table.delete("/seats/0", 0))
    assert all(table.post("/seats", BOT, "host").ok for _ in range(2))
    past = redis.client.hget(key := keys_of(table)[STATE], "past")
    redis.client.hdel(key, "past")
    worker.catch_up()
    assert (table.summary()["status"], [each.facts for each in caplog.records]) == ("playing", [{"game": table.id}])
    redis.client.hset(key, "past", past)
    clock.advance(RETRY_BROKEN_MS / 1000)
    worker.catch_up()
    assert table.summary()["end_reason"] == "completed"


def garbled(entry):
    """Not to be read at all, without its facts, and with all of them of the wrong kind."""
    fields = json.loads(entry)
    wrong = [dict.fromkeys(field, 1.5) if isinstance(field, dict) else field for field in fields[:9]]
    return "[", json.dumps(fields[:3]), json.dumps(wrong)


def test_an_old_game_with_an_unreadable_event_is_upgraded_and_goes_on(api, redis, clock, service):
    table = load("3/king_and_peasant-dropping-in", api, redis, clock)
    before, log = contents(redis, table), keys_of(table)[LOG]
    last_of_each_type = {event["type"]: event["id"] - 1 for event in table.events()}
    comings = ("game_created", "game_started", "seat_taken", "seat_changed", "player_left", "seat_opened")
    for place in map(last_of_each_type.__getitem__, (*comings, "dealt", "played", "round_ended")):
        for entry in garbled(redis.client.lindex(log, place)):
            redis.client.lset(log, place, entry)
            service.upgrade.scan()
            table.step()
            ok(table.delete("/seats/2", 2))
            ok(table.post("/seats/2/token", who="host"))
            ok(table.post("/end", who="host"))
            rows = ok(table.get("/standings"))["players"]
            assert {row["seat"] for row in rows} <= {None, *range(5)}
            for key, dump in zip(keys_of(table), before, strict=True):
                redis.client.restore(key, 0, dump, replace=True)


def spoil_uses(redis, table):
    key = keys_of(table)[KEYS]
    redis.client.hset(key, mapping=dict.fromkeys(redis.client.hkeys(key), "="))


@pytest.mark.parametrize("damage", [command("DEL", KEYS), command("SET", KEYS, "x"), spoil_uses])
def test_without_its_keys_a_game_takes_no_repeat_for_a_new_request(api, redis, damage):
    table, key = api.create(), str(uuid.uuid4())
    requests = [("/messages", {"text": "Once"}), ("/seats/0/token", None)]
    assert all(table.post(path, body, "host", key=key).ok for path, body in requests)
    damage(redis, table)
    before = contents(redis, table)
    assert {refused(table.post(path, body, "host", key=key)) for path, body in requests} == {DAMAGED}
    assert contents(redis, table) == before
    assert table.delete(who="host").status_code == 204


def test_a_finished_game_outlives_its_keys_unharmed(api, redis):
    table = api.create()
    ok(table.post("/end", who="host", key="k"))
    redis.client.pexpire(keys_of(table)[KEYS], 0)
    ok(table.post("/messages", {"text": "Good game"}, 0, key="k"), 201)


def lobby_of_another_type(redis, table):
    redis.client.set(keys.lobby(keys.shard_of(table.id)), "x")


@pytest.mark.parametrize(
    ("damage", "answer"),
    [
        (command("DEL", LOG), DAMAGED),
        (command("SET", LOG, "x"), DAMAGED),
        (command("SET", KEYS, "x"), DAMAGED),
        (lobby_of_another_type, (503, "store_unavailable")),
    ],
)
def test_damage_between_the_read_and_the_commit_leaves_nothing_half_applied(api, redis, monkeypatch, damage, answer):
    table, move, after = api.create(KARNOEFFEL), turns.move, []

    def damage_first(*args):
        damage(redis, table)
        after.append(contents(redis, table))
        return move(*args)

    monkeypatch.setattr(turns, "move", damage_first)
    assert refused(table.move(0, first_legal(table.view(0)), key="k")) == answer
    assert [contents(redis, table)] == after


def test_a_damaged_rematch_gives_way_to_a_new_one(api, redis):
    table = api.create()
    ok(table.post("/end", who="host"))
    first = ok(table.post("/rematch", who=0), 201)["id"]
    redis.client.delete(keys.of_game(keys.shard_of(first), first)[LOG])
    ok(api.get(f"/v1/games/{ok(table.post('/rematch', who=0), 201)['id']}/events"))


def delete_command(redis_url, *ids):
    command = [sys.executable, "-m", "stammtisch", "delete", *ids]
    return subprocess.run(command, env=environment(REDIS_URL=redis_url), capture_output=True, text=True, timeout=60)


def test_the_operator_deletes_any_game_by_a_command(api, redis):
    tables, spared = (
        [api.create(KARNOEFFEL, [ADA, {}, {}, {}], public=True) for _ in range(len(DAMAGE) + 1)],
        api.create(),
    )
    for table, (damage, _) in zip(tables, DAMAGE.values(), strict=False):
        damage(redis, table)
    done = delete_command(redis.url, *(table.id.upper() for table in tables))
    assert (done.returncode, done.stdout) == (0, "".join(f"Deleted {table.id}.\n" for table in tables))
    assert [traces(redis, table) for table in tables] == [[]] * len(tables)

    mistyped = delete_command(redis.url, spared.id, "st:*")
    assert (mistyped.returncode, "Nothing was deleted" in mistyped.stderr) == (2, True)
    assert spared.get().ok
    gone = delete_command(redis.url, tables[0].id)
    assert (gone.returncode, gone.stderr) == (1, f"Error: There is no game {tables[0].id}.\n")
