"""Turns the marshmallow schemas into components from which generators make tidy types."""

import inspect
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import fields

from stammtisch.api.blueprint import Doc
from stammtisch.api.schemas.fields import CardField, Choice
from stammtisch.api.schemas.options import ChosenOptions
from stammtisch.api.schemas.replies import event_schemas, schema_of
from stammtisch.api.schemas.requests import Request
from stammtisch.rules import RULESETS
from stammtisch.rules.cards import DECK, SUITS
from stammtisch.table.replies.types import GameUpdate, Update

_RANK_NAMES = ("TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "JACK", "QUEEN", "KING", "ACE")
_SUIT_NAMES = dict(zip(SUITS, ("CLUBS", "DIAMONDS", "HEARTS", "SPADES"), strict=True))
_OTHER_CARDS = dict.fromkeys(card for rules in RULESETS.values() for card in rules.cards if card not in DECK)
_CARD = {
    "type": "string",
    "description": "Rank then suit. Requests may also use lower case, `T` for 10, suit symbols and stray spaces.",
    "enum": [*DECK, *_OTHER_CARDS],
    "x-enum-varnames": [
        *(f"{rank}_OF_{suit}" for rank in _RANK_NAMES for suit in _SUIT_NAMES.values()),
        *(f"CARD_{card}" for card in _OTHER_CARDS),
    ],
}


class Components(MarshmallowPlugin):
    def init_spec(self, spec: APISpec) -> None:
        super().init_spec(spec)
        assert self.converter
        self.converter.add_attribute_function(_named_enum)  # type: ignore[no-untyped-call]

    def schema_helper(self, name: str, _: Any, schema: Any = None, **kwargs: Any) -> Doc | None:  # type: ignore[override]
        found: Doc | None = super().schema_helper(name, _, schema, **kwargs)  # type: ignore[no-untyped-call]
        if found is None:
            return None
        declared = schema if isinstance(schema, type) else type(schema)
        if not issubclass(declared, Request | ChosenOptions):
            found.pop("additionalProperties", None)  # Replies may gain fields.
        return {"description": inspect.cleandoc(declared.__doc__ or ""), **found}  # `getdoc` would inherit one


def add_messages(spec: APISpec) -> None:
    """No reply refers to these, since a stream's body is text."""
    for message in (Update, GameUpdate):
        spec.components.schema(message.__name__, schema=schema_of(message)())


def add_event_types(spec: APISpec) -> None:
    """No reply refers to these: generated clients raise on a variant that they do not know, and types will be added."""
    references = {}
    for event_type, schema in event_schemas().items():
        spec.components.schema(schema.__name__, schema=schema())
        spec.components.schemas[schema.__name__]["properties"]["type"]["const"] = event_type
        references[event_type] = f"#/components/schemas/{schema.__name__}"
    union = {
        "description": "An `Event` of a type that this document knows, to narrow one by its `type`. More may be added.",
        "oneOf": [{"$ref": reference} for reference in references.values()],
        "discriminator": {"propertyName": "type", "mapping": references},
    }
    spec.components.schema("KnownEvent", union)


def _named_enum(converter: Any, field: fields.Field[Any], ret: Doc, **_: Any) -> Doc:
    """Inline, generators repeat an enum for every field, under names such as `JoinBotType2Type1`."""
    component: Doc
    if isinstance(field, CardField):
        name, component = "Card", _CARD
    elif isinstance(field, Choice):
        name, component = field.component, {"type": "string", "description": field.meaning, "enum": field.choices}
    else:
        return {}
    if name not in converter.spec.components.schemas:
        converter.spec.components.schema(name, component)
    del ret["type"]
    ret.pop("enum", None)
    reference = {"$ref": f"#/components/schemas/{name}"}
    return {"anyOf": [reference, {"type": "null"}]} if field.allow_none else reference
