"""The types of the games that are not built in. Each name begins with its game's, so that none can collide."""

import inspect
import json
from typing import Any

import msgspec

from stammtisch.api.blueprint import Doc
from stammtisch.rules.declarations import own_fields
from stammtisch.rules.moves import Arg
from stammtisch.rules.ruleset import Ruleset
from stammtisch.table.events import TABLE_EVENTS
from stammtisch.table.replies.declared import OWN_FIELDS, PACKAGES
from stammtisch.table.replies.fields import fields_of
from stammtisch.table.replies.types import SeenEvent

_HERE = "#/components/schemas/"
_MOVES = ("Move", "SuggestedMove", "LegalMove", "RecordedMove")


def add_packages(schemas: Doc) -> None:
    for rules in PACKAGES:
        _Package(rules, schemas).add()
    by_name: dict[str, list[Doc]] = {}
    for arg in (arg for rules in PACKAGES for args in rules.args.values() for arg in args):
        if (schema := _of_arg(arg)) not in by_name.setdefault(arg.name, []):
            by_name[arg.name].append(schema)
    if by_name:
        properties = {name: each[0] if len(each) == 1 else {"anyOf": each} for name, each in by_name.items()}
        schemas["MoveArgs"] = {
            "description": "What a move names besides cards.",
            "type": "object",
            "properties": properties,
        }
        for move in _MOVES:
            args = _ref("MoveArgs")
            schemas[move]["properties"]["args"] = {"anyOf": [args, {"type": "null"}]} if move == "Move" else args


def _ref(name: str) -> Doc:
    return {"$ref": _HERE + name}


def _title(name: str) -> str:
    return name.title().replace("_", "")


def _of_arg(arg: Arg) -> Doc:
    choices, kind = arg.choices, {str: "string", int: "integer", bool: "boolean"}[type(arg.choices[0])]
    is_range = isinstance(choices, range) and choices.step == 1
    limits = {"minimum": choices[0], "maximum": choices[-1]} if is_range else {"enum": list(choices)}
    return {"description": arg.description, "type": kind, **limits}


def _object(description: str, properties: Doc) -> Doc:
    return {"description": description, "type": "object", "properties": properties, "required": list(properties)}


class _Package:
    def __init__(self, rules: Ruleset[Any, Any], schemas: Doc) -> None:
        self._rules, self._schemas, self._prefix = rules, schemas, _title(rules.id)
        declared = (rules.result_type, rules.record_type, *rules.event_types.values())
        hints = {(each, name): hint for each in declared for name, hint in own_fields(each).items()}
        found = msgspec.json.schema_components([rules.section_type, *hints.values()], ref_template="{name}")
        self._names = {name: self._free(name.removeprefix(self._prefix)) for name in found[1]}
        (self._section, *fields), own = self._adopted(json.loads(json.dumps(found)))
        self._fields = dict(zip(hints, fields, strict=True))
        schemas |= {self._names[name]: schema for name, schema in own.items()}

    def add(self) -> None:
        rules = self._rules
        for reply in ("View", "Frame"):
            section = {"description": f"Set in a game of {rules.title}.", "anyOf": [self._section, {"type": "null"}]}
            self._schemas[reply]["properties"][rules.id] = section
        self._put("ResultData", self._data(rules.result_type, f"The `data` of a result in {rules.title}."))
        self._put("RecordData", self._data(rules.record_type, f"The `data` of a recorded round of {rules.title}."))
        events = {event.type: _ref(f"{_title(event.type)}Event") for event in TABLE_EVENTS}
        events |= {name: self._put(f"{_title(name)}Event", self._event(name)) for name in rules.event_types}
        union = {
            "description": f"An `Event` in a game of {rules.title}, to narrow one by its `type`. More may be added.",
            "oneOf": list(events.values()),
            "discriminator": {"propertyName": "type", "mapping": {name: ref["$ref"] for name, ref in events.items()}},
        }
        self._put("Event", union)

    def _event(self, event_type: str) -> Doc:
        declared, shared = self._rules.event_types[event_type], self._schemas["Event"]["properties"]
        data = self._data(declared, "Its own facts.")
        for move, args in self._rules.args.items():
            if self._rules.moves[move] is declared:
                data["properties"]["args"] = {"type": "object", "properties": {arg.name: _of_arg(arg) for arg in args}}
                data["required"].append("args")
        top = {name: shared[name] for name in (*fields_of(SeenEvent), *OWN_FIELDS[self._rules.id][event_type])}
        own = {"type": {"type": "string", "const": event_type}, "data": data}
        return _object(inspect.getdoc(declared) or "", top | own)

    def _data(self, declared: type, description: str) -> Doc:
        return _object(description, {name: schema for (each, name), schema in self._fields.items() if each is declared})

    def _put(self, name: str, schema: Doc) -> Doc:
        self._schemas[name := self._free(name)] = schema
        return _ref(name)

    def _free(self, name: str) -> str:
        """The game `seat` may have a class `Token`."""
        name = self._prefix + name
        while name in self._schemas:
            name += "Own"
        self._schemas[name] = {}
        return name

    def _adopted(self, part: Any) -> Any:
        """msgspec's schemas, with our names and our `Card`."""
        if isinstance(part, list):
            return list(map(self._adopted, part))
        if not isinstance(part, dict):
            return part
        if part.get("title") == "Card" and part.get("type") == "string":
            return _ref("Card") | {name: part[name] for name in part.keys() & {"description"}}
        own = {name: self._adopted(each) for name, each in part.items()}
        if isinstance(own.get("title"), str):
            del own["title"]  # Generators would name the class after it.
        if own.get("items") is False:
            del own["items"]  # `maxItems` says the same, and a generator gives up on this.
        if "propertyName" in own and "mapping" in own:
            own["mapping"] = {tag: _HERE + self._names[name] for tag, name in own["mapping"].items()}
        return own | _ref(self._names[part["$ref"]]) if "$ref" in part else own
