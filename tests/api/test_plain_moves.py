"""A legal move that is sent back as it came skips marshmallow."""

from itertools import product

from marshmallow import Schema, ValidationError

from stammtisch.api.schemas.requests import Move
from stammtisch.rulesets.king_and_peasant.routes import DuelMove
from tests.support.client import ok

ABSENT = object()
FIELDS = {
    "type": ["play", "pass", "fold", "dance", ["play"], None, ABSENT],
    "cards": [[], ["2C", "10H"], ["2c"], ["1X"], [["2C"]], [2], ["2C"] * 104, ["2C"] * 105, "2C", {}, None, ABSENT],
    "version": [0, -1, 2**31 - 1, 2**31, True, 1.5, "1", None, ABSENT],
    "other": [1, ABSENT],
}


def outcome(load, schema, body):
    try:
        return load(schema, body)
    except ValidationError as error:
        return repr(error.messages)


def test_every_body_is_read_or_refused_as_marshmallow_would():
    for schema, values in product((Move(), DuelMove()), product(*FIELDS.values())):
        body = {name: value for name, value in zip(FIELDS, values, strict=True) if value is not ABSENT}
        assert outcome(Move.load, schema, body) == outcome(Schema.load, schema, body)


def test_a_legal_move_does_without_it(api, monkeypatch):
    table = api.create()
    seat = table.summary()["turn"]
    move = table.view(seat)["legal_moves"][0]
    monkeypatch.delattr(Schema, "load")
    assert ok(table.move(seat, move))["version"] == move["version"] + 1
