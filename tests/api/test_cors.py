"""What a page on another origin can send and read, and conditional reads of the view."""

import pytest
import requests

from stammtisch.api.app import create_app
from tests.support.client import Api, ok, refused
from tests.support.processes import free_port

PAGE = "https://cards.example"
FROM_PAGE = {"Origin": PAGE}


def listed(response, header):
    return {name.strip().lower() for name in response.headers.get(header, "").split(",")}


def can_read(response, *headers):
    allowed = response.headers.get("Access-Control-Allow-Origin") in ("*", PAGE)
    exposed = listed(response, "Access-Control-Expose-Headers")
    return allowed and all(name in response.headers and name.lower() in exposed for name in headers)


def preflight(api, method, path, *headers, origin=PAGE):
    asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": ",".join(headers).lower()}
    return api.request("OPTIONS", path, headers={"Origin": origin, **asked})


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("POST", "/moves", ("authorization", "content-type", "idempotency-key")),
        ("GET", "/view", ("authorization", "if-none-match")),
        ("GET", "/events/stream", ("authorization", "last-event-id")),
        ("DELETE", "/seats/0", ("authorization",)),
    ],
)
def test_a_preflight_needs_no_token_and_allows_the_apis_headers(api, method, path, headers):
    response = preflight(api, method, api.create().path + path, *headers)
    assert response.ok
    assert can_read(response)
    assert method.lower() in listed(response, "Access-Control-Allow-Methods")
    assert set(headers) <= listed(response, "Access-Control-Allow-Headers")
    assert int(response.headers["Access-Control-Max-Age"]) > 0
    assert "Access-Control-Allow-Credentials" not in response.headers


def test_a_preflight_echoes_only_sound_names_and_only_its_own(api):
    allowed = "Access-Control-Allow-Headers"
    assert listed(preflight(api, "POST", "/v1/games", "x-one", "no name", "zoë"), allowed) == {"x-one"}
    assert listed(preflight(api, "POST", "/v1/games", "x-two"), allowed) == {"x-two"}


def test_a_page_can_read_the_headers_of_a_success(api):
    new_game = {"ruleset": "karnoeffel", "seats": [{}] * 4}
    assert can_read(api.post("/v1/games", new_game, headers=FROM_PAGE), "Location", "X-Request-ID")
    table = api.create()
    view = table.view_on_turn()
    assert can_read(table.get("/view", 0, headers=FROM_PAGE), "ETag")
    ok(table.move(view["you"], view["legal_moves"][0], key="once"))
    assert can_read(
        table.move(view["you"], view["legal_moves"][0], key="once", headers=FROM_PAGE), "Idempotent-Replayed"
    )


@pytest.mark.parametrize("path", ["/events", "/events/stream"])
def test_a_page_can_read_why_after_id_undefined_is_refused(one, path):
    response = one.create().get(f"{path}?after_id=undefined", headers=FROM_PAGE)
    assert refused(response) == (422, "invalid_request")
    assert [error["field"] for error in response.json()["errors"]] == ["after_id"]
    assert can_read(response)


@pytest.mark.parametrize(
    ("status", "method", "path", "more"),
    [
        (400, "POST", "/moves", {"data": b"{"}),
        (401, "GET", "/view", {"token": "wrong"}),
        (404, "GET", "/nothing", {}),
        (405, "PUT", "/view", {}),
        (409, "POST", "/seats", {"body": {"name": "Dora"}}),
        (413, "POST", "/moves", {"data": b" " * 70_000}),
    ],
)
def test_a_page_can_read_an_error(api, status, method, path, more):
    response = api.request(method, api.create(public=True).path + path, headers=FROM_PAGE, **more)
    assert response.status_code == status
    assert can_read(response, "X-Request-ID")


def test_a_page_can_read_how_long_to_wait(make_api):
    strict = make_api(requests_per_minute=1)
    ok(strict.get("/v1/games"))
    storeless = make_api(redis_url=f"redis://127.0.0.1:{free_port()}")
    for api, status in ((strict, 429), (storeless, 503)):
        response = api.get("/v1/games", headers=FROM_PAGE)
        assert response.status_code == status
        assert can_read(response, "Retry-After")


def test_a_page_can_read_a_fault_in_the_service(service):
    app = create_app(service)
    app.add_url_rule("/fault", "fault", lambda: 1 / 0)
    response = Api.of_app(app).get("/fault", headers=FROM_PAGE)
    assert refused(response) == (500, "internal_error")
    assert can_read(response, "X-Request-ID")


def test_a_page_can_read_an_error_from_before_the_application(one):
    response = requests.get(f"{one.url}/v1/games?cursor={'1' * 10_000}", headers=FROM_PAGE, timeout=30)
    assert refused(response) == (414, "uri_too_long")
    assert can_read(response)


def test_a_page_can_read_a_live_stream_and_its_end(one):
    table = one.create()
    with table.stream(0, **FROM_PAGE) as stream:
        assert can_read(stream.response)
        assert stream.through(1)[0]["type"] == "game_created"
    last = ok(table.post("/end", who="host"))["last_event_id"]
    over = table.get("/events/stream", headers=FROM_PAGE | {"Last-Event-ID": str(last)})
    assert over.status_code == 204
    assert can_read(over)


def test_narrowed_origins_are_answered_by_name(make_api):
    api = make_api(cors_origins=(PAGE, "https://other.example"))
    response = api.create().get("/view", 0, headers=FROM_PAGE)
    assert response.headers["Access-Control-Allow-Origin"] == PAGE
    assert can_read(response, "ETag")
    assert listed(response, "Vary") == {"origin", "authorization"}


@pytest.mark.parametrize(
    ("allowed", "stranger"),
    [
        (PAGE, "https://stranger.example"),
        (PAGE, f"{PAGE}.stranger.example"),
        (PAGE, "https://cardsxexample"),
        (PAGE, "http://cards.example"),
        (PAGE, "null"),
        ("http://[::1]:3000", "http://1:3000"),
    ],
)
def test_narrowing_shuts_out_every_other_origin(make_api, allowed, stranger):
    api = make_api(cors_origins=(allowed,))
    assert api.get("/v1/rulesets", headers={"Origin": allowed}).headers["Access-Control-Allow-Origin"] == allowed
    assert "Access-Control-Allow-Origin" not in api.get("/v1/rulesets", headers={"Origin": stranger}).headers
    assert "Access-Control-Allow-Origin" not in preflight(api, "POST", "/v1/games", origin=stranger).headers


def test_a_reply_that_a_cache_may_hand_to_a_page_has_the_headers_without_an_origin(api):
    assert can_read(api.get("/openapi.json"), "X-Request-ID")


def test_cors_can_be_turned_off(make_api):
    assert not can_read(make_api(cors_origins=()).get("/v1/rulesets", headers=FROM_PAGE))


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}'])
def test_an_unchanged_view_is_a_304_that_a_page_can_read(api, form):
    table = api.create()
    tag = table.get("/view", 0).headers["ETag"]
    response = table.get("/view", 0, headers=FROM_PAGE | {"If-None-Match": form.format(tag)})
    assert (response.status_code, response.content, response.headers["ETag"]) == (304, b"", tag)
    assert can_read(response, "ETag")


def test_a_tag_does_not_outlast_a_move_or_fit_another_seat(api):
    table = api.create()
    held = {"If-None-Match": table.get("/view", 0).headers["ETag"]}
    assert ok(table.get("/view", 1, headers=held))["you"] == 1
    version = table.step()["version"]
    assert ok(table.get("/view", 0, headers=held))["version"] == version


def test_a_tag_is_no_way_round_the_token(api):
    table = api.create()
    held = {"If-None-Match": table.get("/view", 0).headers["ETag"]}
    ok(table.post("/seats/0/token", who="host"))
    assert refused(table.get("/view", 0, headers=held)) == (401, "bad_token")


def test_shared_caches_may_not_keep_a_view(api):
    assert listed(api.create().get("/view", 0), "Cache-Control") == {"private", "no-cache"}
