"""Schemas for the OpenAPI document, made from the types of the replies."""

import functools
import inspect
from typing import Any, get_args, get_origin

from marshmallow import Schema, fields
from msgspec import UNSET, Struct, structs

from stammtisch.api.schemas.fields import CardField, about
from stammtisch.api.schemas.options import Options
from stammtisch.rules.cards import CardValue
from stammtisch.rules.options import OptionValue, OptionValues
from stammtisch.table.replies import types
from stammtisch.table.replies.declared import DATA, EVENT_TYPES, GAME_FIELDS
from stammtisch.table.replies.fields import Fields, field_of, fields_of, merged

_PLAIN: dict[Any, type[fields.Field[Any]]] = {
    int: fields.Integer,
    float: fields.Float,
    str: fields.String,
    bool: fields.Boolean,
    types.Moment: fields.DateTime,
    CardValue: CardField,
}
_NAMED: dict[str, type] = {}


@functools.cache
def schema_of(reply: type) -> type[Schema]:
    """Its component has the name of the type, without `Seen`, unless that sets `component`."""
    name = getattr(reply, "component", reply.__name__.removeprefix("Seen"))
    if (other := _NAMED.setdefault(name, reply)) is not reply:
        raise TypeError(f"{other} and {reply} are both called {name} in the API. Set `component` on the newer.")
    own = _documented(fields_of(reply) | GAME_FIELDS.get(reply, {}))
    for optional in (
        *getattr(reply, "__optional_keys__", ()),
        *(
            field.name
            for field in (structs.fields(reply) if issubclass(reply, Struct) else ())
            if field.default is UNSET
        ),
        *(GAME_FIELDS[reply] if reply is types.BriefEvent else ()),
    ):
        own[optional].required = False
    return _schema(name, inspect.cleandoc(reply.__doc__ or ""), own)


@functools.cache
def event_schemas() -> dict[str, type[Schema]]:
    """By type of event: the fields that every event has, and those that this type sets."""
    found = {}
    for event_type, declarations in EVENT_TYPES.items():
        declared = fields_of(types.SeenEvent) | merged(declarations)
        declared.setdefault("data", DATA)
        own = _documented(declared)
        own["type"] = fields.String(required=True, **about("What happened."))
        name = f"{event_type.title().replace('_', '')}Event"
        found[event_type] = _schema(name, inspect.getdoc(declarations[0]), own)
    return found


def _schema(name: str, description: str | None, own: dict[str, fields.Field[Any]]) -> type[Schema]:
    schema = Schema.from_dict(own, name=name)
    schema.__doc__ = description
    return schema


def _documented(declared: Fields) -> dict[str, fields.Field[Any]]:
    return {
        name: _field(field.type, required=True, allow_none=field.nullable, **about(field.description))
        for name, field in declared.items()
    }


def _field(kind: Any, **settings: Any) -> fields.Field[Any]:
    if kind in _PLAIN:
        return _PLAIN[kind](**settings)
    if get_origin(kind) is list:
        item = field_of(get_args(kind)[0])
        return fields.List(_field(item.type, allow_none=item.nullable), **settings)
    if kind == dict[str, Any]:
        settings["metadata"]["additionalProperties"] = True
        return fields.Dict(**settings)
    if kind == OptionValue:
        settings["metadata"]["type"] = ["boolean", "integer", "string"]
        return fields.Raw(**settings)
    return fields.Nested(Options if kind == OptionValues else schema_of(kind), **settings)
