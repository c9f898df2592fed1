"""Keys and versions on the requests that open, seat, start and end a table."""

import uuid

import pytest

from tests.support.client import KARNOEFFEL, Table, bad_fields, ok, refused, types
from tests.support.stored import keys_of, stored_game, unchanged

ADA, BEN, CEM, BOT = {"name": "Ada"}, {"name": "Ben"}, {"name": "Cem"}, {"bot": "steady"}
GAME = {"ruleset": KARNOEFFEL, "seats": [ADA, BEN, BOT, {}]}


def new_key():
    return str(uuid.uuid4())


def replayed(response):
    assert response.ok, response.text
    return response.headers.get("Idempotent-Replayed") == "true"


@pytest.fixture
def table(api):
    return api.create(seats=[ADA, BEN, CEM, {}, {}])


# By name: who asks, how, and another request on the same route.
WRITES = {
    "join": (None, "POST", "/seats", {"name": "Dora"}, ("/seats", {"name": "Eli"})),
    "seat a bot": ("host", "POST", "/seats", BOT, ("/seats", BOT | {"seat": 4})),
    "remove": ("host", "DELETE", "/seats/1", None, ("/seats/2", None)),
    "leave": (1, "DELETE", "/seats/1", None, None),
    "replace a token": ("host", "POST", "/seats/1/token", None, ("/seats/2/token", None)),
    "replace one's own": (1, "POST", "/seats/1/token", None, None),
    "start": ("host", "POST", "/start", None, ("/start?version=1", None)),
    "end": ("host", "POST", "/end", None, ("/end?version=1", None)),
}


@pytest.mark.parametrize("write", WRITES)
def test_a_repeat_applies_nothing_and_has_the_first_answer(api, redis, write):
    who, method, path, body, another = WRITES[write]
    table, key = api.create(seats=[ADA, BEN, CEM, {}, {}], public=True), new_key()

    def send(path=path, body=body):
        return api.request(method, table.path + path, body, table.tokens[who], key)

    first = send()
    assert not replayed(first)
    with unchanged(redis, table):
        again = send()
        assert replayed(again)
        assert (again.status_code, again.json()) == (first.status_code, first.json())
        if another:
            assert bad_fields(send(*another)) == ["Idempotency-Key"]


def test_a_repeated_create_is_the_first_reply_whatever_has_happened_since(api, redis, clock):
    key = new_key()
    first = api.post("/v1/games", GAME, key=key)
    table = Table(api, ok(first, 201))
    clock.advance(60)
    newer = ok(table.post("/seats/0/token", who=0))["token"]
    table.join("Dora")
    again = api.post("/v1/games", GAME | {"public": None}, key=key.upper(), token="ignored")
    assert (replayed(first), replayed(again)) == (False, True)
    assert (ok(again, 201), again.headers["Location"]) == (first.json(), first.headers["Location"])
    assert newer not in again.text
    assert redis.client.keys("*:game:*:log") == [keys_of(table)[1].encode()]
    assert bad_fields(api.post("/v1/games", GAME | {"turn_seconds": 9}, key=key)) == ["Idempotency-Key"]


def test_a_game_that_was_dealt_at_once_repeats_with_its_deal_and_uses_up_no_limit(make_api):
    api, key = make_api(games_per_hour=1), new_key()
    body = {"ruleset": "king_and_peasant", "seats": [ADA] * 12, "options": {"rounds": 2, "duels": False}}
    first = ok(api.post("/v1/games", body, key=key), 201)
    assert ok(api.post("/v1/games", body | {"options": {"duels": False, "rounds": 2}}, key=key), 201) == first
    assert len({first["host_token"], first["invite"], *(seat["token"] for seat in first["seats"])}) == 14


def test_a_games_keys_go_with_it(api, redis):
    key = new_key()
    table = Table(api, ok(api.post("/v1/games", GAME, key=key), 201))
    secret = stored_game(redis, table)["secret"]
    assert table.delete(who="host", key="k").status_code == 204
    assert refused(table.delete(who="host", key="k")) == (404, "game_not_found")
    anew = api.post("/v1/games", GAME, key=key)
    assert not replayed(anew)
    assert refused(table.get("/view", 0)) == (401, "bad_token")
    assert stored_game(redis, Table(api, anew.json()))["secret"] != secret


def test_a_key_that_its_finished_game_has_forgotten_opens_no_second_game(api, redis):
    key = new_key()
    table = Table(api, ok(api.post("/v1/games", GAME, key=key), 201))
    ok(table.post("/end", who="host"))
    redis.client.pexpire(keys_of(table)[2], 0)
    assert bad_fields(api.post("/v1/games", GAME, key=key)) == ["Idempotency-Key"]


def test_a_seeded_game_made_anew_does_not_get_the_rematch_of_its_former_self(api):
    key, rematches = new_key(), []
    for _ in range(2):
        table = Table(api, ok(api.post("/v1/games", GAME | {"seed": "x"}, key=key), 201))
        ok(table.post("/end", who="host"))
        rematches.append(ok(table.post("/rematch", who=0), 201)["id"])
        ok(api.get(f"/v1/games/{rematches[-1]}/view", token=table.tokens[0]))
        table.delete(who="host")
    assert rematches[0] != rematches[1]


@pytest.mark.parametrize(
    "key", ["1", "", "k" * 300, str(uuid.uuid1(1)), str(uuid.UUID(int=0)), new_key()[:-1]], ids=range(6)
)
def test_where_tokens_are_given_a_key_that_might_be_guessed_is_refused(api, redis, table, key):
    with unchanged(redis, table):
        for path, body in routes_that_give_tokens(table):
            assert bad_fields(api.post(path, body, token=table.tokens["host"], key=key)) == ["Idempotency-Key"]
    assert len(redis.client.keys("*:log")) == 1


def routes_that_give_tokens(table):
    own = {"/seats": BEN, "/seats/0/token": None, "/invite": None}
    return [("/v1/games", GAME), *((table.path + path, body) for path, body in own.items())]


def test_a_uuid_of_version_7_counts_there(api, table):
    for path, body in routes_that_give_tokens(table):
        key = "019b6a3c-7e10-7c4e-9d52-3f6a8b1c0d27"
        first, second = (api.post(path, body, token=table.tokens["host"], key=key) for _ in range(2))
        assert (replayed(first), replayed(second), first.json()) == (False, True, second.json())


@pytest.mark.parametrize("spelling", ['"{}"', "{{{}}}", " {} "])
def test_a_uuid_counts_however_it_is_written(api, spelling):
    key = new_key()
    api.post("/v1/games", GAME, key=key.replace("-", ""))
    assert replayed(api.post("/v1/games", GAME, key=spelling.format(key).strip()))


def test_redis_holds_no_token_and_no_key(api, redis):
    keys = [new_key() for _ in range(3)]
    table = Table(api, ok(api.post("/v1/games", GAME, key=keys[0]), 201))
    joined = ok(table.post("/seats", CEM | {"invite": table.created["invite"]}, key=keys[1]), 201)
    replaced = ok(table.post("/seats/0/token", who=0, key=keys[2]))
    game, log, used = keys_of(table)
    held = repr(
        (redis.client.keys(), redis.client.hgetall(game), redis.client.lrange(log, 0, -1), redis.client.hgetall(used))
    )
    tokens = [joined["token"], replaced["token"], table.created["invite"], *filter(None, table.tokens.values())]
    for secret in (*keys, *(key.replace("-", "") for key in keys), *(token.partition("_")[2] for token in tokens)):
        assert secret[:12] not in held


def test_one_key_gives_other_tokens_in_another_game_and_on_another_route(api):
    key, tables = new_key(), [api.create(seats=[ADA, {}, {}], seed="same") for _ in range(2)]
    answers = [
        table.post(path, body, "host", key=key)
        for table in tables
        for path, body in (("/seats", BEN), ("/seats/0/token", None))
    ]
    assert [replayed(answer) for answer in answers] == [False] * 4
    assert len({answer.json()["token"] for answer in answers}) == 4


def test_each_route_and_each_token_counts_its_own_keys(table):
    ok(table.post("/messages", {"text": "Bye"}, "host", key="1"), 201)
    assert not replayed(table.delete("/seats/2", 2, key="1"))
    table.join("Dora")
    for answer in (table.delete("/seats/2", 2, key="1"), table.post("/seats", BOT, "host")):
        assert not replayed(answer)
    assert [replayed(table.post(path, who="host", key="1")) for path in ("/start", "/end", "/rematch", "/rematch")] == [
        False
    ] * 3 + [True]


def test_a_repeat_never_gives_a_newer_token_than_its_own(api, table):
    key, oldest = new_key(), table.tokens[0]
    first = ok(table.post("/seats/0/token", who=0, key=key))
    newest = ok(api.post(f"{table.path}/seats/0/token", token=first["token"], key=new_key()))["token"]
    for token in (oldest, newest):
        assert ok(api.post(f"{table.path}/seats/0/token", token=token, key=key)) == first
    assert refused(api.get(table.path, token=first["token"])) == (401, "bad_token")
    ok(api.get(table.path, token=newest))


def test_another_caller_does_not_get_the_tokens_of_a_key(table):
    key = new_key()
    first = ok(table.post("/seats/0/token", who=0, key=key))
    assert refused(table.post("/seats/0/token", who=1, key=key)) == (403, "forbidden")
    assert refused(table.post("/seats/0/token", key=key)) == (401, "token_required")
    assert ok(table.post("/seats/0/token", who="host", key=key)) != first


def test_a_withdrawn_token_can_repeat_the_request_that_withdrew_it_and_nothing_else(table):
    joining, replacing = new_key(), new_key()
    guest = {"name": "Dora", "invite": table.created["invite"]}
    ok(table.post("/seats", guest, 0, key=joining), 201)
    ok(table.post("/messages", {"text": "Hm"}, 0, key=replacing), 201)
    ok(table.post("/seats/0/token", who=0, key=replacing))
    assert replayed(table.post("/seats/0/token", who=0, key=replacing))
    for answer in (
        table.post("/seats", guest, 0, key=joining),
        table.post("/messages", {"text": "Hm"}, 0, key=replacing),
        table.post("/seats/0/token", who=0, key=new_key()),
        table.post("/seats/0/token?version=3", who=0, key=replacing),
        table.delete("/seats/0", 0, key=replacing),
        table.get("/view", 0, key=replacing),
    ):
        assert refused(answer) == (401, "bad_token")


def test_a_repeated_join_finds_its_seat_after_an_early_start_and_does_not_undo_a_removal(api):
    table, key = api.create(seats=[{}, ADA, BEN, {}, {}], public=True), new_key()
    first = ok(table.post("/seats", CEM | {"seat": 3}, key=key), 201)
    ok(table.post("/start", who="host"))
    assert ok(table.post("/seats", CEM | {"seat": 3}, key=key), 201) == {"seat": 2, "token": first["token"]}
    ok(table.delete("/seats/2", "host"))
    assert ok(table.post("/seats", CEM | {"seat": 3}, key=key), 201)["token"] == first["token"]
    assert table.summary()["seats"][2]["bot"] == "steady"


def test_a_repeated_removal_spares_the_seats_next_holder(table):
    ok(table.delete("/seats/1", "host", key="k"))
    table.join("Dora")
    assert ok(table.delete("/seats/1", "host", key="k"))["seats"][1]["name"] == "Dora"


def test_a_removal_that_found_only_a_bot_is_remembered_too(api):
    table = api.create(seats=[ADA, BOT, BOT])
    assert not replayed(table.delete("/seats/1", "host", key="k"))
    ok(table.post("/seats/1/token", who="host"))
    assert replayed(table.delete("/seats/1", "host", key="k"))
    assert "player_removed" not in types(table.events())


def test_a_refused_request_does_not_use_up_its_key(table):
    assert refused(table.delete("/seats/3", "host", key="k")) == (409, "seat_empty")
    assert not replayed(table.delete("/seats/2", "host", key="k"))


@pytest.mark.parametrize(
    ("method", "path"), [("DELETE", "/seats/1"), ("POST", "/seats/1/token"), ("POST", "/start"), ("POST", "/end")]
)
def test_a_click_on_an_outdated_screen_changes_nothing(api, table, redis, method, path):
    def click(version, who="host", key=None):
        return api.request(method, f"{table.path}{path}?version={version}", token=table.tokens[who], key=key)

    ok(table.delete("/seats/1", 1))
    table.join("Dora")
    ok(table.post("/messages", {"text": "Talk leaves the version alone."}, 0), 201)
    with unchanged(redis, table):
        assert [refused(click(version)) for version in (0, 1, 4)] == [(409, "stale_version")] * 3
        assert refused(click(1, who=2)) == (403, "forbidden")
        assert [bad_fields(click(version)) for version in ("x", -1, "")] == [["version"]] * 3
    key = new_key()
    assert [replayed(click(3, key=key)) for _ in range(2)] == [False, True]
