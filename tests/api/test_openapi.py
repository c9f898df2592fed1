"""The OpenAPI document is complete, and true to the service."""

import ast
import inspect
import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from marshmallow import Schema
from msgspec import Struct

import stammtisch
from stammtisch.api.app import create_app, openapi_text
from stammtisch.api.codes import CODES
from stammtisch.api.openapi import operations_of
from stammtisch.api.schemas.requests import Request
from stammtisch.apps.wiring import Apps
from stammtisch.games.backup import resuming
from stammtisch.games.limits import NEW_TOKENS_PER_MINUTE
from stammtisch.games.storage.repository import KEEP_KEYS_FINISHED_MS
from stammtisch.settings import DAY, VARIABLES, Settings
from stammtisch.table import turns
from stammtisch.table.talk import MESSAGES_PER_SPEAKER
from tests.support import contract
from tests.support.apps import CLUB, Receiver, apps, open_table, with_webhook
from tests.support.client import KARNOEFFEL, Api, ok, refused

TEXT = openapi_text()
DOCUMENT = json.loads(TEXT)
INTRODUCTION = DOCUMENT["info"]["description"]
OPERATIONS = operations_of(DOCUMENT)
SCHEMAS = DOCUMENT["components"]["schemas"]
NEVER_REFUSED = ("checkAlive",)
ON_ANY_ROUTE = {"bad_request", "not_found", "method_not_allowed", "uri_too_long", "headers_too_large", "internal_error"}

every_operation = pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)


def codes_of(reply):
    return set(re.findall(r"^- `(\w+)`: \S", reply["description"], re.M))


def examples_of(part):
    """Each example's name, schema and value."""
    for media in part.get("content", {}).values():
        for name, example in media["examples"].items():
            shared = example.get("$ref", "").rpartition("/")[2]
            yield name, media["schema"], DOCUMENT["components"]["examples"].get(shared, example)["value"]


def test_the_served_document_is_the_committed_one(api):
    committed = Path(__file__).parents[2] / "openapi/openapi.json"
    assert ok(api.get("/openapi.json")) == json.loads(committed.read_bytes()), "run make openapi"


def test_every_route_of_the_api_is_an_operation_with_its_own_id(service):
    rules = [rule for rule in create_app(service).url_map.iter_rules() if rule.rule.startswith("/v1")]
    served = {(re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", r.rule), m) for r in rules for m in r.methods - {"HEAD", "OPTIONS"}}
    paths = DOCUMENT["paths"]
    described = [(path, method.upper()) for path in paths for method in paths[path] if method != "parameters"]
    assert served == {route for route in described if route[0].startswith("/v1")}
    assert len(OPERATIONS) == len(described)


@every_operation
def test_an_operation_has_a_summary_and_its_errors(operation):
    assert re.fullmatch(r"[a-z]+([A-Z][a-z]+)+", operation["operationId"])
    assert operation["summary"] and operation["description"]
    errors = [reply for status, reply in operation["responses"].items() if int(status) >= 400]
    assert bool(errors) != (operation["operationId"] in NEVER_REFUSED)
    for reply in errors:
        assert list(reply["content"]) == ["application/problem+json"]
        captured = {value["code"] for _, _, value in examples_of(reply)}
        assert captured == codes_of(reply), "provoke each code in tools/contract/capture, and run make openapi-examples"


@every_operation
def test_every_body_has_examples_that_fit_its_schema(operation):
    for part in (operation.get("requestBody", {}), *operation["responses"].values()):
        examples = list(examples_of(part))
        assert bool(examples) == ("content" in part), "run make openapi-examples"
        for _, schema, value in examples:
            (
                contract.current().validator(schema["$ref"]) if "$ref" in schema else Draft202012Validator(schema)
            ).validate(value)


def test_every_schema_field_parameter_and_header_is_described():
    things = dict(SCHEMAS)
    for name, schema in SCHEMAS.items():
        things |= {f"{name}.{field}": about for field, about in schema.get("properties", {}).items()}
    for name, holder in (DOCUMENT["paths"] | OPERATIONS).items():
        things |= {f"{name} {parameter['name']}": parameter for parameter in holder.get("parameters", ())}
        for status, reply in holder.get("responses", {}).items():
            things |= {f"{name} {status} {header}": about for header, about in reply.get("headers", {}).items()}
    assert {"View.hand", "getView wait", "getView 200 ETag"} <= set(things)
    assert [name for name, thing in things.items() if not thing.get("description")] == []


def test_no_schema_has_a_description_that_it_inherits():
    ancestors = (Schema, type(Schema), Request, dict, Struct)
    inherited = {inspect.getdoc(ancestor).splitlines()[0] for ancestor in ancestors}
    assert [name for name, schema in SCHEMAS.items() if schema["description"].splitlines()[0] in inherited] == []
    assert SCHEMAS["Problem"]["description"] == "An error, as RFC 9457 describes it."


def test_lang_is_the_last_parameter_of_the_operations_that_speak_and_of_no_other():
    """Generated clients take parameters by position, and Java's take every one."""
    names = {id: [each["name"] for each in op.get("parameters", ())] for id, op in OPERATIONS.items()}
    assert {id: found[-1] for id, found in names.items() if "lang" in found} == dict.fromkeys(
        ("listEvents", "streamEvents", "streamViews", "streamGames", "getFrames", "listRulesets"), "lang"
    )


def test_every_schema_but_the_union_of_events_and_the_streams_messages_is_used():
    assert {"KnownEvent", "Update", "GameUpdate", *re.findall(r'"#/components/schemas/(\w+)"', TEXT)} == set(SCHEMAS)


def test_the_only_closed_set_in_replies_is_the_card():
    seen, text = set(), json.dumps([operation["responses"] for operation in OPERATIONS.values()])
    while names := set(re.findall(r'"#/components/schemas/(\w+)"', text)) - seen:
        seen |= names
        text = json.dumps([SCHEMAS[name] for name in names])
    closed = {
        name for name in seen if re.search('"(enum|oneOf)"|"additionalProperties": (?!true)', json.dumps(SCHEMAS[name]))
    }
    assert closed == {"Card"}


def test_patterns_use_only_what_every_language_reads():
    patterns = re.findall(r'"pattern": "(.*)"', TEXT)
    assert patterns
    assert [pattern for pattern in patterns if "(?" in pattern or "\\" in pattern] == []


def test_a_pattern_does_not_let_a_final_newline_through(api):
    table = api.create(seats=[{}] * 3)
    assert refused(table.post("/seats", {"name": "Ada", "token": "a" * 30 + "\n"}, "host")) == (422, "invalid_request")
    assert refused(table.get("/record?cursor=1%0A")) == (422, "invalid_request")


def test_links_lead_to_real_parameters_from_real_fields():
    links = [
        (link, reply)
        for operation in OPERATIONS.values()
        for reply in operation["responses"].values()
        for link in reply.get("links", {}).values()
    ]
    assert links
    for link, reply in links:
        target = OPERATIONS[link["operationId"]]
        (path,) = (path for path in DOCUMENT["paths"].values() if target in path.values())
        needed = {parameter["name"] for parameter in path["parameters"]}
        optional = {parameter["name"] for parameter in target.get("parameters", ())}
        assert needed <= set(link["parameters"]) <= needed | optional, link
        for pointer in re.findall(r"\$response\.body#/([\w/]+)", json.dumps(link)):
            _, _, value = next(examples_of(reply))
            for step in pointer.split("/"):
                value = value[int(step) if step.isdigit() else step]
            assert value is not None, link


def codes_in_the_source():
    for path in Path(stammtisch.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name("Refusal" | "IllegalMove"), args=[ast.Constant(code), *_]):
                    yield code
                case ast.Assign(targets=[ast.Name("code")], value=ast.Constant(str(code))):
                    yield code


def test_the_codes_listed_are_those_that_the_source_can_raise(api):
    # The rules guard against this one too, but the check of a request's form comes first.
    table = api.create()
    assert refused(table.move(0, {"type": "pass", "cards": ["2C"]})) == (422, "invalid_request")
    raised = set(codes_in_the_source()) - {"unexpected_cards"}

    assert set(re.findall(r"^\| \d{3} \| `(\w+)` \| \S", INTRODUCTION, re.M)) == raised
    on_operations = {
        code for op in OPERATIONS.values() for reply in op["responses"].values() for code in codes_of(reply)
    }
    assert set(CODES) - on_operations == ON_ANY_ROUTE - {"not_found"}  # which `/metrics` lists


def largest_play(view):
    return max(view["legal_moves"], key=lambda move: len(move["cards"]))


def events_of_every_kind(api, service):
    table = api.create(seats=[{"name": "Ada"}, {}, {}, {}], options={"rounds": 5}, seed="every event")
    for who in (1, "host"):
        ok(table.delete(f"/seats/{table.join('Ben')}", who))
    table.join("Ben")
    table.join("Cem")
    table.tokens[0] = ok(table.post("/seats/0/token", who=0))["token"]
    ok(table.post("/start", who="host"))
    ok(table.post("/messages", {"text": "Prost!", "move": {"type": "pass"}}, 0), 201)
    script = iter(["waive", "challenge", "decline", "challenge", "accept", "fold"])

    def choose(view):
        scripted = view["phase"] != "play" and next(script, None)
        return scripted or view["legal_moves"][0]

    table.play_until(lambda view: view["round"] == 4, choose)
    ok(table.post("/end", who="host"))
    ok(table.post("/rematch", who=0), 201)
    tricks = api.create(KARNOEFFEL, options={"rounds_to_win": 1}, seed="every event")
    tricks.play_until()
    timed = api.create(turn_seconds=30)
    opened = service.repository.open(timed.id, None)
    extended = turns.extend_clock(opened.game, opened.game.turn_deadline + 1)
    service.repository.commit(opened.game, extended, service.repository.clock(), opened.stored.stamp)
    evening = api.create(seats=4, options={"drop_in": True}, shared_host=True, seed="every event")
    evening.play_until(lambda view: view["phase"] == "duel")
    evening.join("Eli")
    evening.set_away(4)
    ok(evening.patch("", {"paused": True}, 4))
    ok(evening.post("/invite", who=4))
    ok(evening.delete(f"/seats/{evening.view()['king_and_peasant']['king']}", 4))
    ok(evening.post("/end", {"after_round": True}, 4))
    options = {"rounds": 2, "duels": False, "decks": 2, "revolution": True, "vice_titles": True, "king_chooses": True}
    house = api.create(seats=4, options=options, seed="every event")
    house.play_until(lambda view: view["round"] == 2 and view["phase"] == "play", largest_play)
    restored = service.repository.open(timed.id, None)
    now = service.repository.clock()
    service.repository.commit(restored.game, resuming.restore(restored.game, now, 60_000), now, restored.stored.stamp)
    left = api.create(KARNOEFFEL, seed="every event")
    ok(left.post("/host-token", who="host"))
    left.tokens[0] = ok(left.post("/seats/0/token", {"name": "Eli"}, 0))["token"]
    left.play_until(lambda view: view["round"] == 2)
    return evening.events(4) + [
        event for game in (table, tricks, timed, house, left) for seat in range(3) for event in game.events(seat)
    ]


def events_of_a_deleted_game(make_service):
    with Receiver() as receiver:
        service = make_service(apps=apps(with_webhook("club", CLUB, receiver)))
        table = open_table(Api.of_app(create_app(service)), CLUB)
        table.delete(who="app")
        Apps(service).webhook_senders()[0].catch_up()
        return receiver.heard()[table.id]


def test_the_event_types_listed_are_those_emitted_with_the_fields_that_they_set(api, service, make_service):
    always = {"id", "version", "type", "at", "turn", "turn_deadline", "narration", "data"}
    emitted = {}
    for event in events_of_every_kind(api, service) + events_of_a_deleted_game(make_service):
        contract.current().check_narrowed(event)
        filled = {field for field, value in event.items() if value not in (None, []) and value is not False}
        emitted.setdefault(event["type"], set()).update(filled - always)
    components = SCHEMAS["KnownEvent"]["discriminator"]["mapping"]
    assert set(emitted) == set(components)
    for type, reference in components.items():
        schema = SCHEMAS[reference.rpartition("/")[2]]
        assert schema["properties"]["type"]["const"] == type
        [row] = [
            line for line in INTRODUCTION.splitlines() if line.startswith(f"| `{type}` | {schema['description']} |")
        ]
        fields = set(re.findall(r"\w+", row.split("|")[3])) - {"data"}
        assert emitted[type] <= fields == set(schema["properties"]) - always <= set(SCHEMAS["Event"]["properties"]), (
            type
        )


def test_data_is_the_last_field_of_an_event_and_has_a_type_in_the_events_that_set_it(api):
    data = [{"asked": False, "shuffle_seats": False}, {}, {}]
    assert [list(event.items())[-1] for event in api.create().events()] == [("data", each) for each in data]
    assert list(SCHEMAS["Event"]["properties"])[-1] == "data"
    assert SCHEMAS["GameDeletedEvent"]["properties"]["data"]["$ref"] == "#/components/schemas/Deletion"


def test_the_fields_of_event_are_as_they_were_released():
    released = json.loads((Path(__file__).parents[2] / "openapi/released.json").read_bytes())["components"]["schemas"]
    fields = released["Event"]["properties"]
    current = {name: SCHEMAS["Event"]["properties"][name] for name in fields}
    added = (
        " `lapsed` if a title's holder left a `drop_in` table,",
        " The vices see their own swap.",
        " King and Peasant see those given.",
        " A winner who has gone has none.",
    )
    assert json.loads(re.sub("|".join(map(re.escape, added)), "", json.dumps(current))) == fields


@pytest.mark.parametrize(
    ("event", "field", "type"),
    [
        ("Played", "seat", "integer"),
        ("TrickWon", "seat", "integer"),
        ("Message", "seat", ["integer", "null"]),
        ("Dealt", "round", "integer"),
        ("Dealt", "trump", ["string", "null"]),
        ("Exchanged", "king", "integer"),
        ("DuelEnded", "king", ["integer", "null"]),
    ],
)
def test_a_field_of_a_narrowed_event_is_nullable_only_if_it_can_be_null(event, field, type):
    assert SCHEMAS[f"{event}Event"]["properties"][field]["type"] == type


def test_the_introduction_gives_the_real_defaults():
    rows = re.findall(r"\| ([\d,]+)( days?)? \| `(\w+)` \|$", INTRODUCTION, re.M)
    stated = {(setting, int(number.replace(",", "")) * (DAY if days else 1)) for number, days, setting in rows}
    limits = [setting.name for setting in VARIABLES.values() if re.search("_per_|^max_|^keep_(?!alive)", setting.name)]
    assert stated == {(name, getattr(Settings(), name)) for name in limits}
    assert f"every {Settings().heartbeat_seconds} seconds" in INTRODUCTION
    assert f"{MESSAGES_PER_SPEAKER} messages a game" in INTRODUCTION
    assert f"{NEW_TOKENS_PER_MINUTE} new seat tokens a minute" in INTRODUCTION
    assert f"{KEEP_KEYS_FINISHED_MS // 3_600_000} hours after it finishes" in INTRODUCTION
