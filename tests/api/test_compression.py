"""Which replies are compressed, and how. Besides, `Contract` fails any test that meets one that should not be."""

import gzip
import re

import pytest

from stammtisch.api import compression
from stammtisch.api.app import create_app
from tests.support.apps import CLUB, ENTRIES, apps, open_table
from tests.support.client import KARNOEFFEL, NAMES, Api, ok

KEY = "player_" + "k" * 32
GAME = "/v1/games/<game_id>"
SCRIPT = "/table/built/page.js"
FIXED = [SCRIPT, "/table/built/page.css", "/table/text/de.json", "/client.js", "/docs/swagger-ui.css"]


@pytest.fixture
def app(make_service):
    return create_app(make_service(apps=apps(*ENTRIES)))


@pytest.fixture
def get(app):
    def get(path, accepts="gzip", token=None, method="GET", buffered=True, **more):
        headers = {name.replace("_", "-"): value for name, value in more.items()}
        headers |= {"Accept-Encoding": accepts, "Authorization": token and f"Bearer {token}"}
        given = {name: value for name, value in headers.items() if value is not None}
        return app.test_client().open(path, method=method, headers=given, buffered=buffered)

    return get


@pytest.fixture
def table(app):
    """Of an app, with a key in seat 0, and in its second round."""
    seats = [{"name": "Ada", "token": KEY}, *({"name": name, "ref": name} for name in NAMES[1:4])]
    table = open_table(Api.of_app(app), CLUB, seats, KARNOEFFEL, public=True)
    table.play_until(lambda view: view["round"] == 2)
    return table


def test_no_other_route_is_compressed_for_any_caller_at_any_size(app, get, table, monkeypatch):
    monkeypatch.setattr(compression, "LARGEST_PLAIN", 0)
    values, found = {"<game_id>": table.id, "<int:round>": "1"}, {}
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.endpoint.startswith("pages."):
            path = re.sub("<.*?>", lambda name: values[name[0]], rule.rule)
            for who in (None, 0, 1, "host", "app"):
                with get(path, token=table.tokens[who], buffered=False) as reply:
                    if "Content-Encoding" in reply.headers:
                        found.setdefault(rule.rule, []).append(who)
    assert {rule: callers for rule, callers in found.items() if len(callers) < 5} == {
        f"{GAME}/events": [None],
        "/v1/me/games": [0],
        "/v1/app/games": ["app"],
    }
    assert {rule for rule, callers in found.items() if len(callers) == 5} == {
        f"{GAME}/record",
        f"{GAME}/record/<int:round>/frames",
        "/v1/games",
        "/v1/rulesets",
        "/openapi.json",
    }


def test_no_reply_to_a_write_is_compressed(table):
    view = table.view_on_turn()
    replies = [table.move(view["you"], view["legal_moves"][0]), table.post("/end", who="host")]
    replies += [table.api.post("/v1/games", {"ruleset": KARNOEFFEL, "seats": [{"name": "Ada"}] * 4})]
    for reply in replies:
        assert reply.ok and len(reply.content) > 1024 and "Content-Encoding" not in reply.headers


def test_a_compressed_reply_unpacks_to_the_plain_one_and_a_head_tells_its_length(get, table):
    listings = {"/v1/games?status=playing": None, "/v1/rulesets": None, "/v1/me/games": KEY, "/v1/app/games": CLUB}
    public = [*FIXED, "/openapi.json", *(table.path + path for path in ("/record", "/events?lang=de"))]
    for path, token in (listings | dict.fromkeys(public)).items():
        plain, packed, head = get(path, None, token), get(path, token=token), get(path, token=token, method="HEAD")
        assert (plain.content_encoding, packed.content_encoding, head.content_encoding) == (None, "gzip", "gzip"), path
        assert gzip.decompress(packed.data) == plain.data and len(packed.data) < 0.75 * len(plain.data)
        assert (packed.content_length, head.content_length, head.data) == (len(packed.data), len(packed.data), b"")
        assert packed.content_type == plain.content_type
        assert all("Accept-Encoding" in reply.vary for reply in (plain, packed, head))
    assert "Accept-Language" in packed.vary


@pytest.mark.parametrize(
    ("encoding", "headers"),
    [
        ("gzip", ["gzip", "GZip", "gzip, deflate, br, zstd", "br;q=1.0, gzip; q=0.1", "*", "identity;q=0.5, gzip"]),
        (None, [None, "", "identity", "br", "gzip;q=0", "gzip;q=0.0, *", "*;q=0", "gzip;q=0.5, identity", ";=,"]),
    ],
)
def test_it_is_for_those_who_accept_it(get, encoding, headers):
    assert {header: get("/v1/rulesets", header).content_encoding for header in headers} == dict.fromkeys(
        headers, encoding
    )


def test_a_short_reply_and_a_problem_stay_plain(get):
    for reply in (get("/v1/games"), get("/docs/start.js"), get("/table/none.js"), get("/v1/games/none/record")):
        assert reply.content_encoding is None and reply.get_data(as_text=True)


@pytest.mark.parametrize("path", FIXED)
def test_each_encoding_of_a_file_has_an_etag_of_its_own(get, path):
    tags = {accepts: get(path, accepts).headers["ETag"] for accepts in ("gzip", "identity")}
    for accepts, own in tags.items():
        for tag in tags.values():
            reply = get(path, accepts, If_None_Match=tag)
            assert (reply.status_code == 304, reply.headers["ETag"]) == (tag == own, own)
            assert "Accept-Encoding" in reply.vary and bool(reply.data) == (reply.status_code == 200)
    assert tags["gzip"] != tags["identity"]


def test_a_range_is_of_the_plain_file_and_never_continues_a_compressed_one(get):
    plain, packed = get(SCRIPT, None), get(SCRIPT)
    part = get(SCRIPT, Range="bytes=5-1104", If_Range=plain.headers["ETag"])
    assert (part.status_code, part.content_encoding, part.data) == (206, None, plain.data[5:1105])
    whole = get(SCRIPT, Range="bytes=5-", If_Range=packed.headers["ETag"])
    assert (whole.status_code, whole.data, packed.accept_ranges) == (200, plain.data, None)
    assert get(SCRIPT, Range="bytes=999999-").status_code == 416


@pytest.mark.parametrize(("path", "token"), [("/v1/me/games", KEY), ("/v1/app/games", CLUB)])
def test_a_name_that_repeats_another_games_id_does_not_shorten_a_private_listing(get, table, path, token):
    private = open_table(table.api, CLUB, [{"name": "Ada", "token": KEY}, {}, {}])

    def size_with(name):
        ok(table.patch("/seats/1", {"name": name}, 1))
        return get(path, token=token).content_length

    # Versions and event ids change too, which can make a byte's difference. A repeat would save about ten.
    assert abs(size_with(private.id[:24]) - size_with(private.id[:24][::-1])) <= 2
