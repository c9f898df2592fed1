"""The refusals that many routes share, provoked on each route that lists them."""

from typing import Any
from uuid import uuid4

from requests import Response

from stammtisch.api.parsing import LARGEST_BODY
from stammtisch.store import keys
from tests.support.client import Table, ok
from tests.support.processes import RedisServer
from tests.support.stored import editing, keys_of
from tools.contract.capture.album import ROUTES, Album, Route
from tools.contract.capture.apps import KEY
from tools.contract.capture.players import PLAYER_KEY


def _send(album: Album, table: Table, route: Route, game_id: str = "", query: str = "", **changes: Any) -> Response:
    """A sound request of the host's or an app's, but for the changes."""
    path = route.path.format(game_id=game_id or table.id, seat=0, round=1) + query
    for_a_player = route.path.startswith(("/v1/me/", "/v1/stream"))
    token = table.tokens["host"] if "{game_id}" in route.path else PLAYER_KEY if for_a_player else KEY
    request = {"body": album.first_request(route.operation_id), "token": token, **changes}
    response: Response = table.api.request(route.method, path, **request)
    return response


def _provoke(album: Album, table: Table, code: str, **changes: Any) -> None:
    for route in ROUTES:
        if route.lists(code):
            album.refusal(code, _send(album, table, route, **changes))


def bad_requests(album: Album, table: Table) -> None:
    _provoke(album, table, "game_not_found", game_id="0" * 32)
    _provoke(album, table, "bad_token", token="app_mistyped")
    _provoke(album, table, "malformed_json", body=None, data=b"{'name': 'Ada'}")
    _provoke(album, table, "body_too_large", body=None, data=b" " * (LARGEST_BODY + 1))
    for route in ROUTES:
        if route.described.get("security") or route.operation_id == "streamGames":
            album.refusal("token_required", _send(album, table, route, token=None))
        if route.lists("not_found"):
            album.refusal("not_found", _send(album, table, route, token=None, headers={"Via": "1.1 proxy"}))
        if route.method in ("POST", "PATCH"):
            body = (album.first_request(route.operation_id) or {}) | {"colour": "green"}
            album.refusal("invalid_request", _send(album, table, route, body=body))
        elif route.method == "DELETE" or route.operation_id in ("listRulesets", "streamGames"):
            album.refusal("invalid_request", _send(album, table, route, query="?colour=green"))
        elif route.lists("invalid_request"):
            query = f"?{route.described['parameters'][0]['name']}=undefined"
            album.refusal("invalid_request", _send(album, table, route, query=query))


def damaged(album: Album, table: Table, redis: RedisServer) -> None:
    request = {"body": album.first_request("createGame"), "key": str(uuid4()), "token": KEY}
    table = Table(table.api, ok(table.api.post("/v1/games", **request), 201))
    ok(table.get("/view?wait=30", 0))  # or a bot's move might mend it
    redis.client.hset(keys_of(table)[0], "state", "{")
    quick = ok(table.api.post("/v1/quick-play", **request | {"body": album.first_request("quickPlay")}), 201)
    redis.client.hset(keys.of_game(keys.shard_of(quick["game_id"]), quick["game_id"])[0], "state", "{")
    _provoke(album, table, "game_damaged", key=request["key"])


def without_its_ruleset(album: Album, table: Table, redis: RedisServer) -> None:
    table = table.api.create(seats=[{"name": "Ada", "token": f"player_{uuid4().hex}"}, {}, {}])
    with editing(redis, table) as game:
        game["ruleset"] = "mau_mau"
    _provoke(album, table, "ruleset_missing", token=table.tokens[0])


def over_the_limit(album: Album, table: Table) -> None:
    """On a server that allows one of each."""
    ok(table.api.post("/v1/games", album.first_request("createGame"), token=KEY), 201)
    ok(table.api.get("/v1/games", token=KEY))
    ok(table.get(who="host"))
    ok(table.api.get("/v1/games"))
    _provoke(album, table, "rate_limited")


def without_a_store(album: Album, table: Table) -> None:
    _provoke(album, table, "store_unavailable")
