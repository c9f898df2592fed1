"""What an app's key opens, who sees its refs, and how its repeats and limits are counted."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from stammtisch.api.app import create_app
from stammtisch.store.app_lists import AppLists
from tests.support.apps import ADMIN, CHAT, CLUB, CLUB_NEW, ENTRIES, apps, open_table
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, Table, bad_fields, of_seats, ok, refused
from tests.support.stored import expire, keys_of, stored_game, unchanged

ADA, BOT = {"name": "Ada"}, {"bot": "steady"}
NEW_GAME = {"ruleset": KING_AND_PEASANT, "seats": [ADA, {}, {}]}
WRONG = "app_" + "x" * 32


def everything_in(redis):
    read = {b"hash": redis.client.hgetall, b"string": redis.client.get, b"set": redis.client.smembers}
    read |= {b"list": lambda key: redis.client.lrange(key, 0, -1), b"zset": lambda key: redis.client.zrange(key, 0, -1)}
    return repr([(key, read[redis.client.type(key)](key)) for key in redis.client.scan_iter()])


def test_on_its_own_games_either_key_of_an_app_is_the_host(api):
    table = open_table(api, CLUB, [ADA, {}, {}, {}])
    ok(api.post(f"{table.path}/seats", BOT, token=CLUB), 201)
    ok(api.post(f"{table.path}/seats", {"name": "Ben"}, token=CLUB_NEW), 201)
    ok(table.post("/start", who="app"))
    assert (table.view("app")["you"], table.view("app")["hand"]) == (None, [])
    assert table.events("app") == table.events()
    assert refused(table.move("app", "pass")) == (403, "forbidden")
    ok(table.post("/messages", {"text": "Prost!"}, "app"), 201)
    ok(table.post("/end", who="app"))
    assert '"game_ended"' in table.get("/events/stream", "app").text
    assert table.delete(who="app").status_code == 204


def test_on_other_games_a_key_is_a_wrong_token_unless_it_is_an_admins(api):
    for table in (open_table(api, CLUB), api.create(public=True)):
        for method, path in (("GET", ""), ("GET", "/events"), ("POST", "/end"), ("DELETE", "")):
            assert refused(api.request(method, table.path + path, token=CHAT)) == (401, "bad_token")
        assert ok(api.get(f"{table.path}/view", token=ADMIN)) == table.view()
        assert ok(api.post(f"{table.path}/end", token=ADMIN))["end_reason"] == "ended_by_host"
        assert api.delete(table.path, token=ADMIN).status_code == 204


def test_a_strangers_game_that_an_admin_ends_and_its_rematch_belong_to_no_app(api, redis):
    table = api.create()
    ok(api.post(f"{table.path}/end", token=ADMIN, key="stop"))
    rematch = Table(api, table.created | {"id": ok(api.post(f"{table.path}/rematch", token=ADMIN), 201)["id"]})
    owners = [stored_game(redis, game).get("app") for game in (table, rematch, open_table(api, CLUB))]
    assert owners == [None, None, "club"]


def test_a_damaged_game_can_be_deleted_by_its_app_or_an_admin(api, redis):
    for key in (CLUB, ADMIN):
        table = open_table(api, CLUB, [{"name": '"app":"chat"'}, {}, {}])
        state = keys_of(table)[0]
        redis.client.hset(state, "state", redis.client.hget(state, "state")[:-9])
        assert refused(api.delete(table.path, token=CHAT)) == (409, "game_damaged")
        assert api.delete(table.path, token=key).status_code == 204


def test_a_games_own_token_is_matched_first_and_a_key_is_refused_as_one(api, make_api):
    table = make_api().create(seats=[{}] * 3)
    table.join("Ada", token=ADMIN)
    assert ok(api.get(f"{table.path}/view", token=ADMIN))["you"] == 0
    assert refused(api.post(f"{table.path}/end", token=ADMIN)) == (403, "forbidden")
    table = table.via(api)
    assert bad_fields(table.post("/seats", {"name": "Ben", "token": CHAT}, "host")) == ["token"]
    assert table.join("Ben", token=WRONG) == 1


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [201, 201, "bad_token", "bad_token"]),
        ({"apps": apps(*ENTRIES)}, [201, 201, "bad_token", 201]),
        ({"apps": apps(*ENTRIES), "open_creation": False}, ["token_required", "token_required", "bad_token", 201]),
        ({"open_creation": False}, ["token_required", "token_required", "bad_token", "bad_token"]),
    ],
)
def test_who_may_open_a_table(make_api, settings, expected):
    api = make_api(**settings)
    answers = [api.post("/v1/games", NEW_GAME, token=token) for token in (None, "seat_of_another_game", WRONG, CLUB)]
    assert [answer.json().get("code", answer.status_code) for answer in answers] == expected


def test_a_rematch_needs_no_key_and_belongs_to_the_app_with_its_refs(make_api):
    api = make_api(apps=apps(*ENTRIES), open_creation=False)
    table = open_table(api, CLUB, ref="room")
    ok(table.post("/end", who="app"))
    assert ok(table.post("/rematch", who=1), 201)["ref"] is None
    rematch = ok(table.post("/rematch", who="app"), 201)
    assert (rematch["ref"], of_seats(rematch, "ref")) == ("room", ["ada", "ben", "cem"])
    assert ok(api.get("/v1/app/games?status=playing", token=CLUB))["games"] == [rematch]


def test_refs_are_shown_to_their_app_alone_and_never_enter_the_log(api, redis):
    seats = [ADA | {"ref": "user:secret-1"}, BOT | {"ref": "secret-2"}, {}]
    table = open_table(api, CLUB, seats, ref="#secret/ü ?&\n\0" + "x" * 114, public=True)
    lobby = api.get("/v1/games", token=CLUB).text
    ok(table.post("/seats", {"name": "Cem", "ref": "secret-3"}, "app"), 201)
    assert (table.created["ref"][:9], of_seats(table.created, "ref")) == (
        "#secret/ü",
        ["user:secret-1", "secret-2", None],
    )
    for game in (ok(table.get(who="app")), table.view("app"), ok(table.post("/end", who="app"))):
        assert (game["ref"], of_seats(game, "ref")[2]) == (table.created["ref"], "secret-3")
    table.tokens["admin"] = ADMIN
    seen = [lobby, table.get("/events", "app").text, api.get("/v1/app/games?all=true", token=ADMIN).text]
    seen += [table.get(path, who).text for who in (None, 0, "host", "admin") for path in ("", "/view", "/record")]
    seen.append(repr(redis.client.lrange(keys_of(table)[1], 0, -1)))
    assert all("Ada" in text for text in seen[:5]) and not [text for text in seen if "secret" in text]


def test_a_ref_from_anyone_else_is_refused(api, redis):
    body = {"ruleset": KING_AND_PEASANT, "ref": "room", "seats": [ADA, ADA | {"ref": "ada"}, {}]}
    assert bad_fields(api.post("/v1/games", body)) == ["ref", "seats[1].ref"]
    table = open_table(api, CLUB, [ADA, {}, {}], public=True)
    table.tokens["admin"] = ADMIN
    with unchanged(redis, table):
        for who in (None, 0, "host", "admin"):
            assert bad_fields(table.post("/seats", {"name": "Ben", "ref": "ben"}, who)) == ["ref"]


@pytest.mark.parametrize("ref", ["", "x" * 129, 42, "\ud83c"])
def test_a_ref_is_text_of_up_to_128_characters(api, ref):
    assert bad_fields(api.post("/v1/games", NEW_GAME | {"ref": ref}, token=CLUB)) == ["ref"]


def test_an_open_seat_takes_no_ref(api):
    body = NEW_GAME | {"seats": [ADA, {"ref": "ben"}, {}]}
    assert bad_fields(api.post("/v1/games", body, token=CLUB)) == ["seats[1].ref"]


def test_a_seats_ref_goes_when_its_person_does_and_follows_them_to_a_new_number(api):
    people = [{"name": name, "ref": name} for name in "abcde"]
    table = open_table(api, CLUB, [*people[:2], {}, *people[2:], BOT | {"ref": "bot"}])
    ok(table.delete("/seats/0", 0))
    assert of_seats(ok(table.post("/start", who="app")), "ref") == ["b", "c", "d", "e", "bot"]
    ok(table.delete("/seats/1", "app"))
    ok(table.patch("/seats/2", {"name": "Dee", "away": True}, "app"))
    for seat in (1, 3, 4):
        ok(table.post(f"/seats/{seat}/token", who="app"))
    assert of_seats(ok(table.get(who="app")), "ref") == ["b", None, "d", "e", None]


def test_a_keyed_request_that_comes_to_nothing_changes_nothing(api, redis, worker):
    seats = [{"name": "Ada"}, {"name": "Ben"}, {"bot": "steady", "ref": "house"}]
    table = open_table(api, CLUB, seats, options={"drop_in": True}, seed="a")
    while worker.catch_up() or table.summary()["phase"] == "play":
        table.step()
    before = stored_game(redis, table)
    # Between rounds it would go at once, but the table cannot do without this bot.
    assert of_seats(ok(table.delete("/seats/2", "app", key="once")), "ref") == [None, None, "house"]
    assert stored_game(redis, table) == before


def test_an_app_hands_a_seat_back_with_its_persons_ref(api, redis):
    table = open_table(api, CLUB)
    ok(table.delete("/seats/1", 1))
    assert ok(api.get("/v1/app/games?seat_ref=ben", token=CLUB))["games"] == []
    with unchanged(redis, table):
        assert bad_fields(table.post("/seats/1/token", {"ref": "ben"}, "host")) == ["ref"]
    ok(table.post("/seats/1/token", {"ref": "ben"}, "app"))
    [game] = ok(api.get("/v1/app/games?seat_ref=ben", token=CLUB))["games"]
    assert of_seats(game, "ref") == ["ada", "ben", "cem"]


def test_an_apps_idempotency_key_may_have_any_form_and_is_its_own(api, redis):
    first, again, other = (api.post("/v1/games", NEW_GAME, token=key, key="1") for key in (CLUB, CLUB, CHAT))
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (ok(first, 201), "true")
    assert ok(other, 201)["id"] != first.json()["id"]
    path = first.headers["Location"]
    for route, body in (("/seats", {"name": "Ben"}), ("/seats/0/token", None), ("/invite", None)):
        one, two = (api.post(path + route, body, token=CLUB, key="1") for _ in range(2))
        assert (two.json(), two.headers["Idempotent-Replayed"]) == (one.json(), "true")
        assert "Idempotent-Replayed" not in api.post(path + route, body, token=ADMIN, key="1").headers
    assert bad_fields(api.post("/v1/games", NEW_GAME | {"public": True}, token=CLUB, key="1")) == ["Idempotency-Key"]
    stored = everything_in(redis)
    assert not [secret for secret in (CLUB, CHAT, ADMIN, first.json()["host_token"]) if secret[-28:] in stored]


@pytest.mark.parametrize("header", [CLUB, f"Token {CLUB}", f"Bearer: {CLUB}"])
def test_a_key_in_a_malformed_header_opens_no_game_that_nobody_owns(api, redis, header):
    assert refused(api.post("/v1/games", NEW_GAME, headers={"Authorization": header})) == (401, "bad_token")
    assert redis.client.keys("*:game:*") == []


@pytest.mark.parametrize("key", ["table-7", "799ff017-fd56-4ed9-a3fb-e99efe7d385c"])
def test_a_guessed_idempotency_key_gives_neither_the_games_id_nor_its_tokens(api, redis, key):
    first = ok(api.post("/v1/games", NEW_GAME, token=CLUB, key=key), 201)
    strangers = ok(api.post("/v1/games", NEW_GAME, token=CHAT if key == "table-7" else None, key=key), 201)
    redis.client.flushall()
    second = ok(api.post("/v1/games", NEW_GAME, token=CLUB, key=key), 201)
    for field in ("id", "host_token"):
        assert len({game[field] for game in (first, strangers, second)}) == 3


def test_a_repeat_under_a_rotated_key_is_refused_and_applies_nothing(api, redis):
    table = Table(api, ok(api.post("/v1/games", NEW_GAME, token=CLUB, key="1"), 201))
    assert bad_fields(api.post("/v1/games", NEW_GAME, token=CLUB_NEW, key="1")) == ["Idempotency-Key"]
    assert len(ok(api.get("/v1/app/games", token=CLUB))["games"]) == 1
    for route, body in (("/seats", {"name": "Ben"}), ("/messages", {"text": "Hi"}), ("/invite", None), ("/end", None)):
        assert api.post(table.path + route, body, token=CLUB, key="1").ok
        with unchanged(redis, table):
            assert bad_fields(api.post(table.path + route, body, token=CLUB_NEW, key="1")) == ["Idempotency-Key"]


def test_an_app_and_the_host_token_count_their_messages_keys_apart(api):
    table = open_table(api, CLUB)
    ids = [
        ok(table.post("/messages", {"text": "Hi"}, who, key="1"), 201)["last_event_id"] for who in ("app", "host") * 2
    ]
    assert ids[0] == ids[2] != ids[1] == ids[3]


def test_racing_requests_under_one_idempotency_key_open_one_game(service, monkeypatch):
    look, together, waited = AppLists.only_game_in, threading.Barrier(4), threading.local()

    def look_together(self, name):
        found = look(self, name)
        if not hasattr(waited, "once"):
            waited.once = together.wait(30)
        return found

    monkeypatch.setattr(AppLists, "only_game_in", look_together)
    app = create_app(service)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: Api.of_app(app).post("/v1/games", NEW_GAME, token=CLUB, key="1"), range(4)))
    assert len({json.dumps(ok(answer, 201)) for answer in answers}) == 1
    assert len(ok(Api.of_app(app).get("/v1/app/games", token=CLUB))["games"]) == 1


@pytest.mark.parametrize("go", [expire, lambda _, table: table.delete(who="host")])
def test_an_idempotency_key_goes_with_its_game(api, redis, go):
    table = Table(api, ok(api.post("/v1/games", NEW_GAME, token=CLUB, key="1"), 201))
    go(redis, table)
    second, again = (ok(api.post("/v1/games", NEW_GAME, token=CLUB, key="1"), 201) for _ in range(2))
    assert table.id != second["id"] == again["id"]


def test_limits_are_counted_by_app_whatever_its_key_or_address(make_service):
    app = create_app(make_service(apps=apps(*ENTRIES), games_per_hour=2))
    here, there = Api.of_app(app, "192.0.2.1"), Api.of_app(app, "192.0.2.2")
    tries = [(here, None)] * 3 + [(here, CLUB), (there, CLUB_NEW), (there, CLUB), (here, CHAT), (there, None)]
    statuses = [api.post("/v1/games", NEW_GAME, token=key).status_code for api, key in tries]
    assert statuses == [201, 201, 429, 201, 201, 429, 201, 201]


def test_an_app_may_talk_at_each_table_as_much_as_a_host_may(make_api):
    api = make_api(apps=apps(*ENTRIES), messages_per_minute=1)
    tables = [open_table(api, CLUB, 4, KARNOEFFEL) for _ in range(2)]
    assert [table.post("/messages", {"text": "Hi"}, "app").status_code for table in tables * 2] == [201, 201, 429, 429]


def test_wrong_keys_count_as_wrong_tokens(make_api):
    api = make_api(apps=apps(*ENTRIES), wrong_tokens_per_minute=2)
    answers = [api.post("/v1/games", NEW_GAME, token=WRONG), *(api.get("/v1/app/games", token=WRONG) for _ in range(2))]
    assert [answer.status_code for answer in answers] == [401, 401, 429]
    ok(api.get("/v1/app/games", token=CLUB))


def test_without_an_admin_a_strangers_game_is_stored_as_if_there_were_no_apps(make_api, redis):
    table = make_api(apps=apps(*ENTRIES[:3]), rate_limits=False).create()
    table.step()
    ok(table.post("/end", who="host"))
    assert {key.decode() for key in redis.client.scan_iter()} == set(keys_of(table)[:2])
