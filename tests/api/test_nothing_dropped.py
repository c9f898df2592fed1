"""What a caller says is obeyed or refused, and never passed over."""

import pytest

from stammtisch.api.app import create_app
from tests.support import contract
from tests.support.apps import ADMIN, CLUB, ENTRIES, apps
from tests.support.client import Api, bad_fields, ok, refused
from tests.support.stored import unchanged

LISTINGS = ["/v1/games", "/v1/app/games", "/v1/rulesets"]
WRITES = [
    (method.upper(), path)
    for path, operations in contract.current().document["paths"].items()
    for method in operations
    if method in ("post", "patch", "delete")
]


@pytest.fixture
def service(make_service):
    return make_service(apps=apps(*ENTRIES))


@pytest.mark.parametrize(("method", "path"), [*WRITES, *(("GET", path) for path in LISTINGS)])
def test_an_unknown_query_parameter_is_named_and_nothing_is_done(api, redis, method, path):
    table = api.create()
    with unchanged(redis, table):
        reply = api.request(
            method, f"{path.format(game_id=table.id, seat=0)}?after_round=true&lang=de&_=1", token=ADMIN
        )
    assert bad_fields(reply) == ["after_round"]


def test_lang_and_names_that_start_with_an_underscore_pass_and_so_does_anything_on_a_read(api):
    table = api.create()
    for path in LISTINGS:
        ok(api.get(f"{path}?lang=de&_=1&_cache=2", token=CLUB))
    for path in ("", "/view", "/events", "/record"):
        ok(table.get(f"{path}?colour=green"))
    assert ok(table.post("/end?lang=xx&_t=1&version=1&version=1", who="host"))["status"] == "finished"


def test_a_parameter_with_two_values_is_refused(api):
    assert bad_fields(api.get("/v1/games?status=waiting&status=playing")) == ["status"]
    assert bad_fields(api.create().post("/end?version=1&version=2", who="host")) == ["version"]


@pytest.mark.parametrize("path", ["", "/seats/1"])
def test_a_field_in_the_body_of_a_delete_is_refused(api, redis, path):
    table = api.create()
    with unchanged(redis, table):
        assert bad_fields(table.delete(path, "host", body={"version": 0})) == ["version"]
    assert table.delete(path, "host", body={}).ok


@pytest.mark.parametrize(
    ("query", "accepted", "language"),
    [
        ("", "de", "de"),
        ("", "de-AT, en;q=0.5", "de"),
        ("", "fr-CH, fr;q=0.9, en;q=0.4, DE;q=0.7, *;q=0.5", "de"),
        ("", "en-US,en;q=0.9,de;q=0.8", "en"),
        ("", "de;q=0, fr", "en"),
        ("", ";;q=x,\t", "en"),
        ("", None, "en"),
        ("?lang=en", "de", "en"),
        ("?lang=de_DE", "en", "de"),
        ("?lang=tlh", "de", "en"),
    ],
)
def test_a_problem_is_in_the_language_asked_for_and_says_which(api, query, accepted, language):
    reply = api.get(f"/v1/games/{'0' * 32}{query}", headers={"Accept-Language": accepted} if accepted else {})
    assert reply.json()["detail"].startswith({"en": "There is no game", "de": "Es gibt kein Spiel"}[language])
    assert (reply.headers["Content-Language"], reply.headers["Vary"]) == (language, "Accept-Language")


@pytest.mark.parametrize("path", ["/events", "/events/stream"])
def test_narration_is_asked_for_by_lang_alone_and_says_its_language(api, path):
    table = api.create()
    ok(table.post("/end", who="host"))
    plain, worded = (table.get(path + query, headers={"Accept-Language": "de"}) for query in ("", "?lang=de-CH"))
    assert "Content-Language" not in plain.headers and '"narration":"' not in plain.text
    varies = "Accept-Language, Accept-Encoding" if path == "/events" else "Accept-Language"
    assert (worded.headers["Content-Language"], worded.headers["Vary"]) == ("de", varies)


@pytest.mark.parametrize(
    ("settings", "warnings"), [({}, 1), ({"trusted_proxies": 1}, 0), ({"rate_limits": False}, 0)], ids=str
)
def test_the_log_says_once_that_callers_behind_a_proxy_share_a_limit(make_api, caplog, settings, warnings):
    api = make_api(**settings)
    ok(api.get("/v1/games"))
    assert "STAMMTISCH_TRUSTED_PROXIES" not in caplog.text
    for number in range(3):
        ok(api.get("/v1/games", headers={"X-Forwarded-For": f"203.0.113.{number}"}))
    assert caplog.text.count("STAMMTISCH_TRUSTED_PROXIES") == warnings


@pytest.mark.parametrize(
    ("address", "header", "is_near"),
    [
        *((address, None, True) for address in ("127.0.0.1", "::1", "10.1.2.3", "::ffff:192.168.0.9", "100.64.0.1")),
        *((address, None, False) for address in ("93.184.215.14", "::ffff:93.184.215.14", "2606:2800:21f::1")),
        *(("127.0.0.1", name, False) for name in ("X-Forwarded-For", "Forwarded", "X-Real-IP", "Via")),
    ],
)
@pytest.mark.parametrize("trusted_proxies", [0, 1])
def test_metrics_are_for_those_nearby_and_for_an_admin(make_service, address, header, is_near, trusted_proxies):
    """In this process: the address is only what the request claims."""
    api = Api.of_app(create_app(make_service(apps=apps(*ENTRIES), trusted_proxies=trusted_proxies)), address)
    replies = [
        api.get("/metrics", token=key, headers={header: "10.0.0.1"} if header else {}) for key in (None, CLUB, ADMIN)
    ]
    assert [reply.ok for reply in replies] == [is_near, is_near, True]
    assert is_near or refused(replies[0]) == (404, "not_found")


@pytest.mark.parametrize("origins", [("*",), ("https://cards.example",)])
def test_no_page_may_read_the_metrics(make_api, origins):
    api, headers = make_api(cors_origins=origins), {"Origin": "https://cards.example"}
    assert "Access-Control-Allow-Origin" in api.get("/healthz", headers=headers).headers
    for method, path in (("GET", "/metrics"), ("GET", "/metrics/"), ("GET", "/%6detrics"), ("OPTIONS", "/metrics")):
        reply = api.request(method, path, headers=headers | {"Access-Control-Request-Method": "GET"})
        assert reply.ok and not [name for name in reply.headers if name.startswith("Access-Control")]
