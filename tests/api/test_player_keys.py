"""`GET /v1/me/games` and `POST /v1/me/key`."""

import logging
from urllib.parse import urlencode

import pytest

from stammtisch.api.app import create_app
from stammtisch.games import player_keys
from stammtisch.store.client.retries import StoreUnavailable
from tests.apps.test_listing import entries
from tests.backup.moving import exported, imported
from tests.support.client import Api, bad_fields, ok, refused, types
from tests.support.stored import editing, expire, keys_of, unchanged

OLD, NEW, OTHER = (f"player_{name:_<25}" for name in ("old", "new", "other"))
BEN, CEM = {"name": "Ben"}, {"name": "Cem"}


def seated(api, key=OLD, others=(BEN, CEM), **fields):
    """A table with this key in seat 0."""
    return api.create(seats=[{"name": "Ada", "token": key}, *others], **fields)


def left(api):
    """A game in which the old key has left seat 0 to a bot."""
    table = seated(api)
    ok(table.delete("/seats/0", 0))
    return table


def mine(api, key, **query):
    games = []
    while True:
        page = ok(api.get(f"/v1/me/games?{urlencode(query)}", token=key))
        games += page["games"]
        if page["next_cursor"] is None:
            return games
        query["cursor"] = page["next_cursor"]


def ids(api, key, **query):
    return [game["id"] for game in mine(api, key, **query)]


def replace(api, old=OLD, new=NEW, **more):
    return api.post("/v1/me/key", {"key": new}, token=old, **more)


def view(table, key):
    return table.api.get(f"{table.path}/view", token=key)


def before_commit(service, monkeypatch, meanwhile):
    """Runs `meanwhile` once, between the next change's read and its commit."""
    commit, pending = service.repository.commit, [meanwhile]

    def late(*args, **kwargs):
        if pending:
            pending.pop()()
        return commit(*args, **kwargs)

    monkeypatch.setattr(service.repository, "commit", late)


def test_a_key_lists_the_games_in_which_it_sits_or_hosts_newest_first(api, clock):
    tables = []
    for open_one in (seated, lambda api: api.create(host_token=OLD), lambda api: api.create(seats=[BEN, {}, {}])):
        clock.advance(1)
        tables.append(open_one(api))
    playing, hosted, waiting = tables
    waiting.join("Ada", token=OLD, seat=2)
    ok(hosted.post("/end", who="host"))
    seated(api, OTHER), left(api), api.create()
    games = mine(api, OLD, limit=2)
    assert [(game["id"], game["you"]) for game in games] == [(waiting.id, 2), (hosted.id, None), (playing.id, 0)]
    assert games[0] == waiting.summary() | {"you": 2, "your_turn": False}
    for status, table in (("waiting", waiting), ("playing", playing), ("finished", hosted)):
        assert ids(api, OLD, status=status) == [table.id]
    assert ids(api, OLD, host=True, limit=1) == [hosted.id]
    assert ids(api, OLD, host=False, limit=1) == [waiting.id, playing.id]
    assert ok(api.get("/v1/me/games", token=NEW)) == {"games": [], "next_cursor": None}


def test_it_is_your_turn_only_when_the_key_can_move(api):
    table = seated(api, host_token=OTHER)

    def turns():
        return [mine(api, key)[0]["your_turn"] for key in (OLD, OTHER)]

    table.play_until(lambda view: view["turn"] == 1)
    assert turns() == [False, False]
    table.play_until(lambda view: view["turn"] == 0)
    assert turns() == [True, False]
    table.change(paused=True)
    assert turns() == [False, False]
    table.change(paused=False)
    ok(table.post("/seats/0/token", {"token": NEW}, "host"))
    assert [(game["turn"], game["you"], game["your_turn"]) for game in mine(api, NEW)] == [(0, 0, False)]
    assert mine(api, OLD) == []


@pytest.mark.parametrize("send", [lambda api, key: api.get("/v1/me/games", token=key), replace])
def test_the_bearer_must_be_a_key(api, send):
    assert refused(send(api, None)) == (401, "token_required")
    for token in (api.create().tokens[0], OLD[:-1], f"app_{OLD}"):
        answer = send(api, token)
        assert refused(answer) == (401, "bad_token")
        assert "player_" in answer.json()["detail"] and "32" in answer.json()["detail"]


def test_bad_input_names_its_field_and_changes_nothing(api, redis):
    table = seated(api)
    with unchanged(redis, table):
        for new in (None, 7, NEW[:-1], table.tokens[1], f"{NEW} ", f"{NEW}\n", NEW.ljust(257, "x")):
            assert bad_fields(replace(api, new=new)) == ["key"]
        assert bad_fields(api.post("/v1/me/key", {}, token=OLD)) == ["key"]
        assert ok(replace(api, new=OLD)) == {"games": 0}
    for field, value in (("status", "left"), ("cursor", "x"), ("limit", 0), ("ref", "a")):
        assert bad_fields(api.get(f"/v1/me/games?{field}={value}", token=OLD)) == [field]


def test_limits_go_by_address_whatever_the_key(make_service):
    app = create_app(make_service(requests_per_minute=2))
    here, there = Api.of_app(app, "192.0.2.1"), Api.of_app(app, "192.0.2.2")
    mine(here, OLD), ok(replace(here, NEW, OTHER))
    assert refused(here.get("/v1/me/games", token=OTHER)) == refused(replace(here, OTHER)) == (429, "rate_limited")
    assert mine(there, OLD) == []


def test_a_limit_does_not_stop_a_replacement_half_way_but_refuses_the_next(make_api):
    api = make_api(stored_kb_per_day=2)
    for _ in range(4):
        seated(api)
    assert ok(replace(api)) == {"games": 4}
    assert refused(replace(api, NEW, OTHER)) == (429, "rate_limited")


def test_the_new_key_takes_the_old_ones_place_everywhere(api, monkeypatch):
    monkeypatch.setattr(player_keys, "AT_ONCE", 2)
    waiting, finished, hosted = seated(api, others=[{}, {}]), seated(api), api.create(host_token=OLD)
    both = seated(api, host_token=OLD)
    ok(finished.post("/end", who="host"))
    tables = [waiting, finished, finished.rematch(1), hosted, both]
    listed, last_ids = ids(api, OLD), [table.summary()["last_event_id"] for table in tables]
    assert ok(replace(api, key="once")) == {"games": 5}
    assert ok(replace(api, key="once")) == {"games": 0}
    assert (ids(api, OLD), ids(api, NEW)) == ([], listed)
    news = [table.events(after_id=last_id) for table, last_id in zip(tables, last_ids, strict=True)]
    seat, host = "token_replaced", "host_token_replaced"
    assert list(map(types, news)) == [[seat], [seat], [seat], [host], [seat, host]]
    assert (news[0][0]["seat"], news[0][0]["data"]["by"], news[3][0]["seat"], news[4][1]["seat"]) == (0, 0, None, 0)
    for table in tables:
        assert refused(view(table, OLD)) == (401, "bad_token")
        assert ok(view(table, NEW))["you"] == (None if table is hosted else 0)
    ok(api.post(f"{hosted.path}/end", token=NEW))


@pytest.mark.parametrize("handed_over", [False, True])
def test_the_seat_sees_neither_more_nor_less(api, handed_over):
    table = seated(api, OTHER if handed_over else OLD, turn_seconds=60)
    if handed_over:
        table.tokens[0] = ok(table.post("/seats/0/token", {"token": OLD}, "host"))["token"]
    before, events = table.view(0), table.events(0)
    ok(replace(api))
    table.tokens[0] = NEW
    after = table.view(0)
    assert {name for name in before if before[name] != after[name]} == {"version", "last_event_id"} | (
        {"legal_moves"} if before["legal_moves"] else set()
    )
    assert bool(after["hand"]) != handed_over and table.events(0)[:-1] == events


def test_one_who_has_left_comes_back_by_the_new_key_alone(api):
    table = left(api)
    table.tokens[0] = None
    before = table.summary()
    assert ok(replace(api)) == {"games": 1}
    assert table.summary() == before and mine(api, NEW) == []
    join = {"name": "Ada", "invite": table.created["invite"]}
    assert refused(table.post("/seats", join | {"token": OLD})) == (409, "game_full")
    assert ok(replace(api, NEW, OTHER)) == {"games": 1}
    assert table.join("Ada", token=OTHER) == 0
    assert table.view(0)["seats"][0]["player"] == 0


def test_one_who_is_long_gone_comes_back_by_the_new_key_even_if_that_was_anothers_here(api):
    table = seated(api, others=[{"name": "Cem", "token": NEW}, {}])
    ok(table.delete("/seats/0", 0)), ok(table.delete("/seats/1", 1))
    table.join("Ben")
    assert ok(replace(api)) == {"games": 1}
    seat = table.join("Ada", token=NEW)
    assert table.summary()["seats"][seat]["player"] == 0


def test_a_table_at_which_the_new_key_has_another_seat_is_named_and_all_else_is_done(api, clock):
    older = seated(api)
    clock.advance(1)
    shared = seated(api, others=[{"name": "Ben", "token": NEW}, CEM], host_token=OLD)
    for _ in range(2):
        answer = replace(api)
        assert refused(answer) == (409, "already_seated") and answer.json()["params"] == {"game_id": shared.id}
    assert ok(view(older, NEW))["you"] == 0
    assert [ok(view(shared, key))["you"] for key in (OLD, NEW)] == [0, 1]
    assert refused(api.post(f"{shared.path}/end", token=OLD)) == (403, "forbidden")
    ok(shared.post("/seats/1/token", who=1))
    assert ok(replace(api)) == {"games": 1}


def test_a_damaged_or_expired_game_does_not_stop_the_rest(api, redis, clock):
    sound = seated(api)
    clock.advance(1)
    redis.client.hset(keys_of(seated(api))[0], "state", "{")
    expire(redis, seated(api))
    assert ok(replace(api)) == {"games": 1}
    assert ids(api, NEW) == [sound.id]


def test_a_game_of_a_newer_release_is_left_for_a_repeat(api, redis, clock):
    older = seated(api)
    clock.advance(1)
    newer = seated(api)
    with editing(redis, newer) as game:
        game["format"] += 1
    assert refused(replace(api)) == (503, "store_unavailable")
    assert ids(api, NEW) == [older.id]
    with editing(redis, newer) as game:
        game["format"] -= 1
    assert ok(replace(api)) == {"games": 1}


def test_a_repeat_finishes_what_an_outage_broke_off(api, service, monkeypatch):
    def fail():
        raise StoreUnavailable("a test")

    table = seated(api)
    before_commit(service, monkeypatch, fail)
    assert refused(replace(api, key="once")) == (503, "store_unavailable")
    assert ok(replace(api, key="once")) == {"games": 1}
    assert ids(api, NEW) == [table.id]


def test_what_a_thief_gains_meanwhile_is_caught_too(api, service, monkeypatch):
    over, open_table, gone = seated(api), api.create(seats=[BEN, {}, {}]), left(api)
    ok(over.post("/end", who="host"))
    gained = []

    def steal():
        gained.append(over.rematch(0).id)
        open_table.join("Thief", token=OLD), gone.join("Thief", token=OLD)

    before_commit(service, monkeypatch, steal)
    assert ok(replace(api)) == {"games": 4}
    assert ids(api, OLD) == [] and set(ids(api, NEW)) == {over.id, open_table.id, gone.id, *gained}


def test_a_rematch_that_the_old_key_began_too_late_is_not_the_tables_rematch(api, service, monkeypatch):
    table = seated(api)
    ok(table.post("/end", who="host"))
    before_commit(service, monkeypatch, lambda: ok(replace(api)))
    assert refused(table.post("/rematch", who=0)) == (401, "bad_token")
    following = table.rematch(1)
    assert refused(view(following, OLD)) == (401, "bad_token") and ok(view(following, NEW))["you"] == 0


def test_the_old_keys_stream_on_another_replica_closes(one, other, replicas):
    old, new = f"{OLD}stream", f"{NEW}stream"
    table = seated(one, old)
    with table.via(other).stream(0) as stream:
        stream.through(table.summary()["last_event_id"])
        ok(replace(one, old, new))
        ok(table.post("/messages", {"text": "Not for the thief."}, 1), 201)
        assert "message" not in types(stream)
    assert not any(key in replica.log for replica in replicas for key in (old, new))


def test_no_key_reaches_redis_or_a_log(make_api, redis, caplog, capfd):
    api = make_api(log_level="debug")
    caplog.set_level(logging.DEBUG)
    with redis.client.monitor() as monitor:
        table = seated(api, host_token=OLD, others=[{}, {}])
        table.join("Ben", token=OTHER), ok(table.delete("/seats/1", 1)), left(api), mine(api, OLD)
        ok(replace(api, key="once")), replace(api, new=f"{NEW} "), replace(api, OLD[:-1])
        redis.client.echo("the end")
        sent = ""
        while "the end" not in sent:
            sent += monitor.next_command()["command"]
    logged = capfd.readouterr().err + str([vars(record) for record in caplog.records])
    assert table.id in sent and "/v1/me/key" in logged
    assert "player_o" not in sent + logged and "player_n" not in sent + logged


def test_games_that_go_leave_no_entries_though_no_app_is_set(api, service, redis, clock):
    deleted, expired = left(api), seated(api, host_token=OTHER)
    assert entries(redis)
    deleted.delete(who="host")
    expire(redis, expired)
    clock.advance(service.settings.keep_playing_seconds + 2)
    service.lists.sweep()
    assert entries(redis) == 0


@pytest.mark.parametrize("moved", [False, True])
def test_an_import_brings_the_lists_back(api, redis, moved):
    table, gone = seated(api), left(api)
    backup = exported(redis.url)
    redis.client.flushall()
    imported(backup, redis.url, moved)
    assert ids(api, OLD) == [table.id]
    assert ok(replace(api)) == {"games": 2}
    assert gone.join("Ada", token=NEW) == 0
