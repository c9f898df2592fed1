import pytest

from tests.support.client import ok, refused
from tests.support.stored import snapshot, unchanged

READS = ["", "/view", "/duel", "/hint", "/events", "/events/stream", "/view/stream", "/record"]
FOR_SEATS = [("POST", "/moves", {"type": "pass"}), ("POST", "/duel", {"type": "call"}), ("GET", "/hint", None)]
FOR_THE_HOST = [
    ("POST", "/start", None),
    ("POST", "/end", None),
    ("DELETE", "", None),
    ("DELETE", "/seats/1", None),
    ("POST", "/seats/1/token", None),
    ("POST", "/seats", {"bot": "steady"}),
]
FOR_BOTH = [("POST", "/messages", {"text": "Prost"}), ("POST", "/rematch", None)]
EVERY_ROUTE = [*(("GET", path, None) for path in READS), *FOR_SEATS, *FOR_THE_HOST, *FOR_BOTH]


def answers(table, routes, token):
    return {refused(table.api.request(method, table.path + path, body, token)) for method, path, body in routes}


def test_a_wrong_token_is_refused_on_every_route(make_api, redis):
    api = make_api(rate_limits=False)
    table, elsewhere = api.create(), api.create()
    with unchanged(redis, table):
        for token in ("nonsense", elsewhere.tokens[0], elsewhere.tokens["host"], table.created["invite"]):
            assert answers(table, EVERY_ROUTE, token) == {(401, "bad_token")}


def test_a_game_that_is_not_there_is_a_404_on_every_route(api):
    table = api.create()
    for game_id in ("0" * 32, "undefined", "%F0%9F%82%A1", "%00", table.id + "%0A", table.id + ":log"):
        table.path = f"/v1/games/{game_id}"
        assert answers(table, EVERY_ROUTE, table.tokens[0]) == {(404, "game_not_found")}


def test_a_spectator_can_change_nothing(api, redis):
    table = api.create()
    with unchanged(redis, table):
        assert answers(table, FOR_SEATS + FOR_THE_HOST + FOR_BOTH, None) == {(401, "token_required")}


def test_a_valid_token_for_the_wrong_role_is_forbidden(api, redis):
    table = api.create()
    with unchanged(redis, table):
        assert answers(table, FOR_SEATS, table.tokens["host"]) == {(403, "forbidden")}
        assert answers(table, FOR_THE_HOST, table.tokens[0]) == {(403, "forbidden")}


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer undefined", "Basic {token}", "{token}", "Bearer \xe9"])
def test_a_mangled_header_never_falls_back_to_a_spectator(api, header):
    table = api.create()
    response = table.get("/view", headers={"Authorization": header.format(token=table.tokens[0])})
    assert refused(response) == (401, "bad_token")
    assert response.headers["WWW-Authenticate"] == "Bearer"


def test_the_scheme_may_be_in_any_case(api):
    table = api.create()
    assert ok(table.get("/view", headers={"Authorization": f"bearer  {table.tokens[1]} "}))["you"] == 1


def test_a_token_in_the_url_opens_nothing(api):
    table = api.create()
    assert ok(table.get(f"/view?token={table.tokens[0]}&access_token={table.tokens[0]}")) == table.view()


def test_tokens_are_neither_stored_nor_sent_to_redis_nor_shown_again(api, redis):
    with redis.client.monitor() as monitor:
        table = api.create(seats=[{"name": "Ada"}, {}, {}])
        first = table.tokens[0]
        table.join("Ben")
        table.join("Cem", token="my-own-long-random-token-0123")
        table.tokens[0] = ok(table.post("/seats/0/token", who=0))["token"]
        table.step()
        table.tokens[1] = ok(table.post("/seats/1/token", who="host"))["token"]
        shown = str([table.summary(), table.view(0), table.events(0), table.events("host")])
        redis.client.echo("that is all")
        sent = ""
        while "that is all" not in sent:
            sent += monitor.next_command()["command"]
    stored = str(snapshot(redis, table))
    assert "Cem" in sent and "Cem" in stored
    for token in (first, table.created["invite"], *filter(None, table.tokens.values())):
        assert token[-20:] not in sent + stored + shown
