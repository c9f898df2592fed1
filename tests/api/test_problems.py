import http.client
import json
import socket

import pytest
from marshmallow import RAISE

from stammtisch.api import parsing
from stammtisch.api.schemas.requests import Request
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies import views
from stammtisch.words import languages
from tests.support.client import KARNOEFFEL, ok, play, refused
from tests.support.stored import arrange


def test_an_unknown_route_is_a_problem(api):
    assert refused(api.get("/v1/tables")) == (404, "not_found")


def test_a_wrong_method_is_a_problem_that_lists_the_right_ones(api):
    response = api.request("PUT", "/v1/games")
    assert refused(response) == (405, "method_not_allowed")
    assert {"GET", "POST"} <= set(response.headers["Allow"].split(", "))


def test_a_fault_of_the_service_is_a_logged_problem_that_tells_the_caller_nothing(api, monkeypatch, caplog):
    table = api.create()
    monkeypatch.setattr(views, "view", lambda *_: {}["the ace of spades"])
    response = api.session.get(f"{api.url}{table.path}/view")
    assert refused(response) == (500, "internal_error")
    assert response.headers["Content-Type"] == "application/problem+json"
    assert "spades" not in response.text
    assert caplog.records[-1].facts == {"request_id": response.headers["X-Request-ID"]}


def test_with_no_redis_the_answer_is_a_503_and_the_process_is_alive(make_api, tmp_path):
    api = make_api(redis_url=f"unix://{tmp_path}/none")
    response = api.get(f"/v1/games/{'0' * 32}")
    assert refused(response) == (503, "store_unavailable")
    assert int(response.headers["Retry-After"]) > 0
    assert api.get("/healthz").status_code == 200


def said(response):
    return response.json()["detail"], response.json()["params"]


def test_a_problem_has_the_values_of_its_sentence_in_any_language(api, redis):
    table = api.create()
    arrange(redis, table, "7C 7D 7H 3C", "4C 5C", "8C")
    ok(table.move(0, play("7C", "7D", "7H")))
    english, values = "You need a higher rank to beat three 7s.", {"cards": ["7C", "7D", "7H"]}
    for query in ("", "?lang=en", "?lang=tlh"):
        assert said(table.post(f"/moves{query}", play("4C"), 1)) == (english, values)
    german = "Du brauchst einen höheren Wert, um drei Siebenen zu schlagen."
    assert said(table.post("/moves?lang=de", play("4C"), 1)) == (german, values)
    assert said(table.post("/moves?lang=de", play("QS"), 1)) == ("Du hast Pik-Dame nicht auf der Hand.", {"card": "QS"})


def test_a_refusal_names_a_card_as_its_game_does(api):
    table = api.create(KARNOEFFEL, deals=[[[], ["QS"]]])
    assert said(table.post("/moves?lang=de", play("QS"), 0)) == (
        "Du hast Laub-Ober nicht auf der Hand.",
        {"card": "QS"},
    )


def test_a_name_in_a_problem_stays_text(api, redis):
    table = api.create(seats=[{"name": "{turn} %s"}, {"name": "Ben"}, {"name": "Cem"}])
    arrange(redis, table, "3C", "4C", "5C")
    assert said(table.post("/moves?lang=de", play("4C"), 1)) == (
        "Du bist nicht dran: {turn} %s ist am Zug.",
        {"name": "{turn} %s", "turn": 0},
    )


def test_every_route_follows_lang(api):
    details = set()
    for template, operations in api.contract.document["paths"].items():
        path = template.format(game_id="0" * 32, seat=0, round=1)
        for method in {"put", *operations} - {"parameters"}:
            english, german = (api.request(method.upper(), path + query) for query in ("", "?lang=de"))
            if not english.ok:
                assert refused(english) == refused(german) and said(english)[1] == said(german)[1]
                assert said(english)[0] != said(german)[0], (method, path)
                details.add(said(german)[0])
    assert "Es gibt kein Spiel mit dieser ID. Vielleicht ist es abgelaufen oder wurde gelöscht." in details
    assert "Diese Route erlaubt GET, HEAD und OPTIONS, nicht PUT." in details
    assert said(api.get("/v1/tables?lang=de"))[0].startswith("Unter dieser Adresse gibt es nichts.")


def test_a_time_to_wait_has_its_plural(make_api):
    api = make_api(games_per_hour=1)
    api.create()
    detail, params = said(api.post("/v1/games?lang=de", {"ruleset": KARNOEFFEL, "seats": [{}] * 4}))
    assert (detail, list(params)) == ("Zu viele neue Spiele. Versuch es in 60 Minuten wieder.", ["seconds"])


def test_each_bad_field_is_worded_with_its_own_values(api):
    body = {"ruleset": "skat", "seats": [{"name": ""}, {}, 7], "turn_seconds": 0, "public": 1, "{0}": 1}
    english, german = (api.post(f"/v1/games{query}", body).json() for query in ("", "?lang=de"))
    assert {error["field"]: (error["message"], error["params"]) for error in german["errors"]} == {
        "ruleset": ("Erlaubt sind: king_and_peasant, karnoeffel.", {"choices": ["king_and_peasant", "karnoeffel"]}),
        "seats[0].name": ("Muss 1 bis 60 Zeichen lang sein. Darf nicht leer sein.", {"most": 60}),
        "seats[2]": ("Falscher Typ der Eingabe.", {}),
        "turn_seconds": ("Muss mindestens 1 und höchstens 604800 sein.", {"least": 1, "most": 604800}),
        "public": ("Muss true oder false sein.", {}),
        "{0}": ("Unbekanntes Feld.", {}),
    }
    assert english["errors"][0]["message"] == "Must be one of: king_and_peasant, karnoeffel."
    for problem in (english, german):
        assert problem["detail"] == " ".join(f"{error['field']}: {error['message']}" for error in problem["errors"])
        assert problem["params"] == {"fields": [error["field"] for error in problem["errors"]]}


WRONG = (None, True, -1, 10**12, 10**400, 0.5, "", "nan", "x" * 600, "\0", [], [None], [[]] * 200, {}, {"?": 1})


def every_request(schema=Request):
    for each in schema.__subclasses__():
        yield from (each, *every_request(each))


def test_whatever_marshmallow_finds_wrong_with_any_field_has_a_translation():
    found = set()
    for schema in every_request():
        for body in ({name: value} for name in schema().fields for value in WRONG):
            try:
                parsing._load(schema(), body, RAISE)
            except Refusal as refusal:
                found |= {fault.template for faults in refusal.errors.values() for fault in faults}
    assert {"Missing data for required field.", "Length must be between {least} and {most}."} <= found
    assert found - languages.catalogs("de")[""][""].keys() == set()


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b'{"a"',
        b'{"a":',
        b'{"a":1 2',
        b'{"a":1,}',
        b"[1,]",
        b"{} 1",
        b'"\n"',
        rb'"\q"',
        rb'"\u12"',
        b'"a',
        b"{'a':1}",
    ],
)
def test_whatever_the_json_decoder_finds_wrong_has_a_translation(api, body):
    detail, params = said(api.post("/v1/games?lang=de", data=body))
    assert detail.startswith("Der Body lässt sich nicht als JSON lesen: ") and params["fault"] not in detail
    assert f"Zeile {params['line']}, Spalte {params['column']}." in detail


@pytest.mark.parametrize(
    ("header", "detail"),
    [
        ("No colon", "Die Anfrage ist kein gültiges HTTP."),
        ("Content-Length: many", "Die Anfrage ist kein gültiges HTTP."),
        ("Long: " + "x" * 20_000, "Die Anfrage hat zu viele Header oder einen zu langen."),
    ],
    ids=["no colon", "bad length", "too long"],
)
def test_broken_headers_are_refused_in_the_language_of_the_request_line(replicas, header, detail):
    with socket.create_connection(("127.0.0.1", replicas[0].port), timeout=30) as connection:
        connection.sendall(f"POST /v1/games?lang=de HTTP/1.1\r\nHost: x\r\n{header}\r\n\r\n".encode())
        response = http.client.HTTPResponse(connection)
        response.begin()
        problem = json.loads(response.read())
    assert (problem["detail"], problem["params"]) == (detail, {})
