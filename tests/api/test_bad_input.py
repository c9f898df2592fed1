import gzip
import json

import pytest

from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, bad_fields, ok, play, refused
from tests.support.stored import unchanged

GAME = {"ruleset": KING_AND_PEASANT, "seats": [{"name": "Ada"}, {}, {}]}
POSTS = ["/seats", "/moves", "/duel", "/messages", "/start", "/end", "/rematch", "/seats/0/token"]
MALFORMED, INVALID, TOO_LARGE = (400, "malformed_json"), (422, "invalid_request"), (413, "body_too_large")
BODIES = {
    "cut short": (b'{"type": "pa', MALFORMED),
    "single quotes": (b"{'type': 'pass'}", MALFORMED),
    "a form": (b"type=pass", MALFORMED),
    "two documents": (b"{}{}", MALFORMED),
    "Latin-1": ('{"name": "Jürgen"}'.encode("latin-1"), MALFORMED),
    "zero bytes": (b"\0\0\0", MALFORMED),
    "NaN": (b'{"version": NaN}', MALFORMED),
    "a repeated field": (b'{"type": "pass", "type": "call"}', MALFORMED),
    "deep arrays": (b"[" * 30_000 + b"]" * 30_000, MALFORMED),
    "arrays that only Python 3.12 and later would decode": (b"[" * 1001 + b"]" * 1001, MALFORMED),
    "deep objects": (b'{"a":' * 1001 + b"1" + b"}" * 1001, MALFORMED),
    "arrays that are not too deep": (b"[" * 800 + b"]" * 800, INVALID),
    "a long number": (b'{"version": ' + b"9" * 5000 + b"}", MALFORMED),
    "an array": (b"[]", INVALID),
    "a string": (b'"pass"', INVALID),
    "half a surrogate pair as a field": (b'{"\\ud800": 1}', INVALID),
    "marshmallow's own name as a field": (b'{"_schema": 1, "": 2}', INVALID),
    "one byte too many": (b"{}".ljust(64 * 1024 + 1), TOO_LARGE),
}


@pytest.mark.parametrize("kind", BODIES)
def test_a_bad_body_is_refused_on_every_route_and_changes_nothing(api, redis, kind):
    table, (data, answer) = api.create(), BODIES[kind]
    with unchanged(redis, table):
        assert refused(api.post("/v1/games", data=data)) == answer
        assert {refused(table.post(path, who="host", data=data)) for path in POSTS} == {answer}


@pytest.mark.parametrize(
    ("data", "headers", "cause"),
    [
        (gzip.compress(json.dumps(GAME).encode(), mtime=0), {"Content-Encoding": "gzip"}, "Content-Encoding is 'gzip'"),
        ('{"name": "Jürgen"}'.encode("cp1252"), {}, "byte 11 is not UTF-8"),
        ('{"name": "Ada"}'.encode("utf-16")[:-1], {}, "is not UTF-16-LE"),
        (f"'{json.dumps(GAME)}'".encode(), {}, "single quotes, and Windows' cmd"),
        (b"'{ruleset:karnoeffel}'", {}, "single quotes, and Windows' cmd"),
    ],
)
def test_an_unreadable_body_is_told_why(api, data, headers, cause):
    response = api.post("/v1/games", data=data, headers=headers)
    assert refused(response) == MALFORMED
    assert cause in response.json()["detail"]


def test_no_cause_is_named_that_is_not_there(api):
    assert "quotes" not in api.post("/v1/games", data=b'{"name": "O\'Neil" 1}').json()["detail"]
    ok(api.post("/v1/games", GAME, headers={"Content-Encoding": "UTF-8"}), 201)


@pytest.mark.parametrize("header", ["{}", "Token {}", "Bearer", "Bearer:{}"])
def test_a_token_without_bearer_is_told_so_and_not_quoted(api, header):
    table = api.create()
    response = table.get("/view", headers={"Authorization": header.format(table.tokens[0])})
    assert refused(response) == (401, "bad_token")
    assert "the word Bearer" in response.json()["detail"]
    assert table.tokens[0] not in response.text
    assert "Bearer" not in api.get(table.path, token="wrong").json()["detail"]


def test_a_player_is_told_who_is_on_turn_and_what_is_wrong_with_an_invite(api):
    table = api.create(KARNOEFFEL)
    assert table.move(1, "pass").json()["detail"] == "It is not your turn: Ada is to move."
    assert "not its invite" in table.post("/seats", {"name": "Eli", "invite": "old"}).json()["detail"]
    assert "takes its invite" in table.post("/seats", {"name": "Eli"}).json()["detail"]


def test_an_empty_body_is_called_empty(api):
    response = api.post("/v1/games")
    assert refused(response) == MALFORMED
    assert "empty" in response.json()["detail"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"ruleset": "skat"}, "ruleset"),
        ({"ruleset": KARNOEFFEL}, "seats"),
        ({"seats": [{}] * 2}, "seats"),
        ({"seats": [{}] * 13}, "seats"),
        ({"seats": [{}, "Ada", {}]}, "seats[1]"),
        ({"seats": [{}, {}, {"bot": "genius"}]}, "seats[2].bot"),
        ({"seats": [{"nmae": "Ada"}, {}, {}]}, "seats[0].nmae"),
        ({"colour": "red"}, "colour"),
        ({"options": {"jokers": True}}, "options.jokers"),
        ({"options": {"rounds_to_win": 2}}, "options.rounds_to_win"),
        *(({"options": {"rounds": value}}, "options.rounds") for value in ("3", 3.9, True, -1, 201)),
        *(({"options": {"duels": value}}, "options.duels") for value in ("false", 0)),
        *(({"turn_seconds": value}, "turn_seconds") for value in (0, 604_801)),
        ({"bot_delay_ms": -1}, "bot_delay_ms"),
        ({"seed": 7}, "seed"),
    ],
)
def test_a_bad_field_of_a_new_game_is_named_and_nothing_is_stored(api, redis, change, field):
    assert bad_fields(api.post("/v1/games", GAME | change)) == [field]
    assert redis.client.keys() == []


def test_every_bad_field_is_named_at_once(api):
    response = api.post("/v1/games", {"seats": [{"name": ""}, {}, {}], "public": "yes"})
    assert sorted(bad_fields(response)) == ["public", "ruleset", "seats[0].name"]
    assert all(field in response.json()["detail"] for field in bad_fields(response))


@pytest.mark.parametrize(
    ("move", "field"),
    [
        ({}, "type"),
        (play(), "cards"),
        ({"type": "play", "cards": "7H"}, "cards"),
        ({"type": "pass", "cards": ["7H"]}, "cards"),
        (play(*["7H"] * 105), "cards"),
        *((play("7H", card), "cards[1]") for card in ("1H", "7", "", "7H 7S", 7, None, "\ud800")),
        ({"type": "pass", "version": "1"}, "version"),
        ({"type": "pass", "seat": 1}, "seat"),
    ],
)
def test_a_bad_field_of_a_move_is_named(api, move, field):
    assert bad_fields(api.create().move(0, move)) == [field]


def test_no_value_in_any_field_causes_a_server_error(make_api):
    table = make_api(rate_limits=False).create(seats=[{"name": "Ada"}] + [{}] * 11, public=True)
    deep = json.loads("[" * 200 + "]" * 200)
    values = [None, True, -1, 10**400, 1.5, "", "\0", "\udfff", [], [None], [[]], deep, {}, {"_schema": {}}]
    routes = {
        "/v1/games": (GAME, "ruleset seats options public turn_seconds bot_delay_ms seed"),
        f"{table.path}/seats": ({"name": "Ben"}, "name bot invite seat token"),
        f"{table.path}/moves": (play("7H"), "type cards version"),
        f"{table.path}/messages": ({"text": "Hi"}, "text move"),
    }
    for path, (body, fields) in routes.items():
        for field in fields.split():
            for value in values:
                response = table.api.post(path, body | {field: value}, token=table.tokens[0])
                assert response.status_code in (201, 409, 422), (path, field, value)


@pytest.mark.parametrize(
    "query",
    [
        *(f"/view?wait={value}" for value in ("61", "-1", "nan", "inf", "soon")),
        "/view?after_version=undefined",
        *(f"/events?after_id={value}" for value in ("undefined", "-1", "1.5", "9" * 30, "%FF")),
        "/events?limit=0",
        "/events/stream?after_id=null",
        "/record?cursor=x",
    ],
)
def test_a_bad_parameter_is_named(api, query):
    assert bad_fields(api.create().get(query)) == [query.partition("?")[2].partition("=")[0]]


def test_a_bad_cursor_or_last_event_id_is_named(api):
    assert bad_fields(api.get("/v1/games?cursor=1-x")) == ["cursor"]
    assert bad_fields(api.create().get("/events/stream", headers={"Last-Event-ID": "NaN"})) == ["Last-Event-ID"]


@pytest.mark.parametrize("content_type", [None, "application/x-www-form-urlencoded", "text/plain; charset=latin-1"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_is_json_whatever_its_content_type_or_byte_order_mark(api, content_type, encoding):
    data = json.dumps(GAME, ensure_ascii=False).replace("Ada", "Jürgen & Zoë=1").encode(encoding)
    created = ok(api.post("/v1/games", data=data, headers={"Content-Type": content_type}), 201)
    assert created["seats"][0]["name"] == "Jürgen & Zoë=1"


def test_a_body_of_exactly_64_kib_is_taken(api):
    assert api.post("/v1/games", data=json.dumps(GAME).ljust(64 * 1024)).status_code == 201


def test_a_whole_number_may_be_written_with_a_point(api):
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 2.0})
    assert ok(table.move(0, table.view(0)["legal_moves"][0] | {"version": 1.0}))["options"]["rounds_to_win"] == 2
    assert bad_fields(table.post("/moves", who=1, data='{"type": "pass", "version": 1e999}')) == ["version"]
