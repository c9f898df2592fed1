"""Prints the Python client's types, from openapi/openapi.json. `make openapi` puts them in place."""

import json
from pathlib import Path
from typing import Any

DOCUMENT = Path(__file__).parents[2] / "openapi/openapi.json"
REQUESTS = ("NewGame", "QuickPlayRequest", "Join", "Move")
REPLIES = ("Summary", "Update", "GameUpdate", "CreatedGame", "MyGame", "MessageReceipt", "FieldError")
# What is sent here may be a preset's options, or those of a ruleset that only the service has.
LOOSE = {"ChosenOptions": "Mapping[str, Any]"}
PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
HEAD = '''"""The API's JSON, as it is sent and as it arrives. `make openapi` writes this file."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict
'''


def source(document: dict[str, Any]) -> str:
    schemas, classes = document["components"]["schemas"], dict[str, list[str]]()

    def hint(schema: dict[str, Any], array: str) -> str:
        """An enum is its plain type, since the sets grow."""
        if "$ref" in schema:
            return named(schema["$ref"].rpartition("/")[2], array)
        if "anyOf" in schema:
            return " | ".join(hint(each, array) for each in schema["anyOf"])
        match schema["type"]:
            case list(kinds):
                return " | ".join(hint(schema | {"type": kind}, array) for kind in kinds)
            case "array":
                return f"{array}[{hint(schema['items'], array)}]"
            case "object":
                return "dict[str, Any]"
        return PLAIN[schema["type"]]

    def named(name: str, array: str) -> str:
        schema = schemas[name]
        if name in LOOSE or "properties" not in schema:
            return LOOSE.get(name) or hint(schema, array)
        hints = {field: hint(each, array) for field, each in schema["properties"].items()}
        required = schema.get("required", ())
        classes[name] = [f"{field}: {h if field in required else f'NotRequired[{h}]'}" for field, h in hints.items()]
        return name

    for name in (*REQUESTS, *REPLIES):
        named(name, "Sequence" if name in REQUESTS else "list")

    # Four replies have a summary's fields, and differ in their seats.
    shared = [line for line in classes["Summary"] if line in classes["CreatedGame"]]
    text, written = HEAD, dict[str, list[str]]()
    for name, lines in classes.items():
        for each, own in [("_GameFields", shared)] * (name == "Summary") + [(name, lines)]:
            base = next((b for b in ("Summary", "_GameFields") if b in written and set(written[b]) <= set(own)), None)
            body = "".join(f"    {line}\n" for line in own if line not in written.get(base or "", ()))
            text += f"\n\nclass {each}({base or 'TypedDict'}):\n{body}"
            written[each] = own
    return text


if __name__ == "__main__":
    print(source(json.loads(DOCUMENT.read_bytes())), end="")
